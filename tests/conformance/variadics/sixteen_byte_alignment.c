#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>

struct aligned {
  alignas(16) long a;
  long b;
};

static void show(int pad, ...) {
  va_list ap;
  va_start(ap, pad);
  while (pad--) printf("%d ", va_arg(ap, int));
  __int128 w = va_arg(ap, __int128);
  int between = va_arg(ap, int);
  struct aligned s = va_arg(ap, struct aligned);
  printf("%lx %lx %d %ld %ld\n", (long)(w >> 64), (long)w, between, s.a, s.b);
  va_end(ap);
}

volatile long x = 0x1234;

int main(void) {
  __int128 w = (__int128)x << 64 | 0x77;
  struct aligned s = {x, -x};
  show(0, w, 5, s);
  show(1, 9, w, 6, s);
  show(2, 8, 9, -w, 7, s);
}
