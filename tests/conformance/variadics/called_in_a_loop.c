#include <stdarg.h>
#include <stdio.h>

static int third(int unused, ...) {
  va_list ap;
  va_start(ap, unused);
  va_arg(ap, int);
  va_arg(ap, long);
  int value = va_arg(ap, int);
  va_end(ap);
  return value;
}

volatile int n = 10000;

int main(void) {
  long total = 0;
  for (int i = 0; i < n; i++) total += third(0, 1, 2L, i, 4, 5, 6, 7, 8, 9, 10, 11, 12);
  printf("%ld\n", total);
}
