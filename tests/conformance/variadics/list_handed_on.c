#include <stdarg.h>
#include <stdio.h>

struct reader {
  va_list list;
};

__attribute__((noinline)) long take(va_list *ap) { return va_arg(*ap, long); }

__attribute__((noinline)) long rest(int n, va_list ap) {
  long total = 0;
  while (n--) total += va_arg(ap, long);
  return total;
}

static long combine(int n, ...) {
  struct reader r;
  va_start(r.list, n);
  long first = take(&r.list), second = take(&r.list), result = first * second + rest(n - 2, r.list);
  va_end(r.list);
  return result;
}

volatile long x = 1L << 35;

int main(void) { printf("%ld\n", combine(5, x, 3L, 10L, 20L, -x)); }
