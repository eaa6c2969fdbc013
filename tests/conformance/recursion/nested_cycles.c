/* One recursive function calls another through a plain one. */
#include <stdio.h>

static int digits(int n) { return n ? n % 10 + digits(n / 10) * 2 : 0; }

__attribute__((noinline)) static int plain(int n) {
  int scratch[2] = {digits(n), digits(n * 7)};
  return scratch[n % 2];
}

static int outer(int n) {
  if (n < 3) return plain(n + 100);
  int left = outer(n - 2), middle = plain(left);
  return (left + middle + outer(n - 3)) % 9973;
}

volatile int n = 13;

int main(void) { printf("%d %d\n", outer(n), digits(n)); }
