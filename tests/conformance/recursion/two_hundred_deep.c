#include <stdio.h>

static unsigned walk(unsigned n) {
  if (!n) return 1;
  unsigned below = walk(n - 1);
  return (below ^ n) * 31 + (below >> 7);
}

volatile unsigned depth = 200;

int main(void) { printf("%u\n", walk(depth)); }
