#include <math.h>
#include <stdio.h>

volatile double inputs[] = {0.5, -0.5, 1.5, 2.5, -2.7, 0.49999999999999994, 4503599627370497.0};

int main(void) {
  for (int i = 0; i < 7; i++) {
    double x = inputs[i];
    float y = x;
    printf("%g %g %g %g %g %g %ld %lld\n", floor(x), ceil(x), trunc(x), round(x), rint(x), nearbyint(x), lround(x),
           llrint(x));
    printf("%g %g %g %g %g %ld %ld\n", floorf(y), ceilf(y), truncf(y), roundf(y), rintf(y), lroundf(y), lrintf(y));
  }
}
