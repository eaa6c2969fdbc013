#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

static long sum(int n, ...) {
  va_list ap;
  va_start(ap, n);
  long total = 0;
  while (n--) total = total * 3 + va_arg(ap, int);
  va_end(ap);
  return total;
}

volatile signed char c = -3;
volatile unsigned short s = 65535;

int main(void) {
  printf("%ld %ld %ld\n", sum(0), sum(3, c, s, (bool)c), sum(14, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, c, -s));
}
