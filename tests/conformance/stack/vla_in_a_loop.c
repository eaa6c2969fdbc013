/* Together the arrays would need megabytes, so each must be released. */
#include <stdio.h>

volatile int base = 200;

__attribute__((noinline)) int ends(const int *a, int n) { return a[0] + a[n - 1]; }

int main(void) {
  long total = 0;
  for (int i = 0; i < 4000; i++) {
    int n = base + i % 50, a[n];
    a[0] = i;
    a[n - 1] = n;
    if (i % 3 == 0) continue;
    total += ends(a, n);
  }
  printf("%ld\n", total);
}
