/* The optimiser turns these into intrinsics. */
#include <limits.h>
#include <stdio.h>

volatile int inputs[] = {0, 100, -100, 250, INT_MAX, INT_MIN + 1};

static int clamp(long x, long low, long high) { return x < low ? low : x > high ? high : x; }

int main(void) {
  for (int i = 0; i < 6; i++)
    for (int j = 1; j < 6; j += 2) {
      int a = inputs[i], b = inputs[j];
      unsigned u = a, v = b;
      unsigned char p = a, q = b;
      printf("%d %u %d %u %u %d %d %d %d\n", a < b ? a : b, u > v ? u : v, a < 0 ? -a : a, u + v < u ? ~0U : u + v,
             u > v ? u - v : 0, clamp((long)a + b, INT_MIN, INT_MAX), clamp((signed char)a - (signed char)b, -128, 127),
             p + q > 255 ? 255 : p + q, (a > b) - (a < b));
    }
}
