#include <stdio.h>

__attribute__((noinline)) unsigned run(unsigned x) {
  int fuel = 40;
  switch (x % 3) {
  case 0: goto a;
  case 1: goto b;
  default: goto c;
  }
a:
  x = x * 5 + 1;
  if (!fuel--) return x;
  if (x & 8) goto c;
b:
  x ^= x >> 3;
  if (!fuel--) return x + 1;
  if (x & 2) goto a;
c:
  x += 0x9e37;
  if (!fuel--) return x + 2;
  if (x & 16) goto b;
  goto a;
}

volatile unsigned limit = 9;

int main(void) {
  for (unsigned i = 0; i < limit; i++) printf("%u\n", run(i));
}
