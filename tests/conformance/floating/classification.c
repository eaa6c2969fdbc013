#include <float.h>
#include <math.h>
#include <stdio.h>

volatile double values[] = {0, -0.0, 1, DBL_MIN / 2, -DBL_MAX, INFINITY, -INFINITY, NAN, 1e-40};

int main(void) {
  for (int i = 0; i < 9; i++) {
    double x = values[i];
    float y = x;
    printf("%d %d %d %d %d %d / %d %d %d\n", fpclassify(x), !!isnan(x), isinf(x), !!isfinite(x), !!isnormal(x),
           !!signbit(x), !!isnormal(y), isinf(y), !!isnan(y));
  }
}
