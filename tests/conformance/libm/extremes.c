#include <math.h>
#include <stdio.h>

volatile double inputs[] = {1, -2, NAN, INFINITY};

int main(void) {
  for (int i = 0; i < 4; i++) {
    double x = inputs[i];
    printf("%g %g %g %g %g %g\n", fmin(x, 0.5), fmax(0.5, x), fminf(x, -1), fmaxf(x, 3), fabs(fdim(x, -1)), fabsf(x));
  }
  printf("%d %d\n", isnan(nan("")), isnan(nanf("1")));
}
