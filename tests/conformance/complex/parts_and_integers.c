#include <complex.h>
#include <stdio.h>

struct holder {
  char tag;
  float complex z;
} global = {1, 2 + 3 * I};

__attribute__((noinline)) _Complex int square(_Complex int z) { return z * z; }

volatile int n = 4;

int main(void) {
  __real__ global.z += n;
  float *parts = (float *)&global.z;
  parts[1] *= n;
  _Complex int g = n + 3i;
  g = square(g) + ~g;
  printf("%d %d %d %d\n", (int)global.z, (int)__imag__ global.z, __real__ g, __imag__ g);
}
