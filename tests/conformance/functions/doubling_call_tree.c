/* Inlining everything would make 2^24 copies. */
#include <stdio.h>

volatile unsigned never = 1000;

static unsigned f0(unsigned *x) { return *x += 3; }

#define LEVEL(name, below)                                                                                             \
  static unsigned name(unsigned *x) {                                                                                  \
    unsigned y = below(x);                                                                                             \
    return y == never ? below(&y) * 7 : y + 1;                                                                         \
  }
#define FOUR(name, below) LEVEL(name##a, below) LEVEL(name##b, name##a) LEVEL(name##c, name##b) LEVEL(name, name##c)
FOUR(f1, f0)
FOUR(f2, f1)
FOUR(f3, f2)
FOUR(f4, f3)
FOUR(f5, f4)
FOUR(f6, f5)

int main(void) {
  unsigned x = 5;
  printf("%u\n", f6(&x));
  x = 990;
  printf("%u\n", f6(&x));
}
