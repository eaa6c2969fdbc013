#include <stdio.h>

__attribute__((noinline)) int run(int n) {
  int x = 0;
  if (n & 1) goto second;
first:
  x = x * 3 + 1;
  if (--n <= 0) return x;
second:
  x ^= n;
  if (x & 4) goto first;
  if (--n > 0) goto second;
  return -x;
}

volatile int limit = 14;

int main(void) {
  for (int n = 0; n < limit; n++) printf("%d\n", run(n));
}
