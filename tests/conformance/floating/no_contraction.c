#include <math.h>
#include <stdio.h>

volatile float f = 1 + 0x1p-12f;
volatile double d = 1 + 0x1p-27, big = 1e16;

int main(void) {
  float x = f, square = f * f;
  double y = d, b = big;
  printf("%a %a\n", x * x - (1 + 0x1p-11f), fmaf(x, x, -square));
  printf("%a %a\n", y * y - (1 + 0x1p-26), fma(y, y, -(1 + 0x1p-26)));
  printf("%a %a\n", (b + y) - b, b / 3 * 3 - b);
}
