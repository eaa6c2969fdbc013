#include <stdarg.h>
#include <stdio.h>

static long fold(int n, ...) {
  va_list ap;
  va_start(ap, n);
  long a = va_arg(ap, long), below = n ? fold(n - 1, a + n, a * 2, 1L) : 0, b = va_arg(ap, long);
  va_end(ap);
  return below * 2 + a - b;
}

volatile int n = 9;

int main(void) { printf("%ld\n", fold(n, 1L, fold(2, 5L, 6L))); }
