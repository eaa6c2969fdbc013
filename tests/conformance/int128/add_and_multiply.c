#include <stdio.h>

static void show(unsigned __int128 x) { printf("%016lx%016lx\n", (unsigned long)(x >> 64), (unsigned long)x); }

volatile unsigned long a = 0xfedcba9876543210, b = 0xffffffffffffffff;

int main(void) {
  unsigned __int128 x = (unsigned __int128)a * b, y = (__int128)(long)a * (long)(b >> 1);
  show(x);
  show(y);
  show(x + y);
  show(y - x);
  show(x * y);
  show(-x);
  show(~x & (y | 0xff) ^ a);
  x = b;
  show(++x);
  show(--x);
}
