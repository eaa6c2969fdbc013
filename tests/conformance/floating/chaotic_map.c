/* Any rounding that differs grows into a different result. */
#include <stdio.h>

volatile double start = 0.3;

int main(void) {
  double x = start;
  float y = start;
  for (int i = 0; i < 500; i++) {
    x = 3.9 * x - 3.9 * x * x;
    y = 3.9f * y - y * y / (1 / 3.9f);
  }
  printf("%.17g %.9g\n", x, y);
}
