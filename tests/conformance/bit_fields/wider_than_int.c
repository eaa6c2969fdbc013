#include <stdio.h>

struct wide {
  unsigned long a : 33;
  long b : 47;
  unsigned long c : 63;
  long d : 17;
};

volatile long x = -0x123456789abcdef;

__attribute__((noinline)) struct wide make(long v) { return (struct wide){v, v >> 3, v, v >> 20}; }

int main(void) {
  struct wide w = make(x);
  w.a++;
  w.b /= 3;
  w.c >>= 5;
  printf("%lx %ld %lx %ld\n", (unsigned long)w.a, (long)w.b, (unsigned long)w.c, (long)w.d);
}
