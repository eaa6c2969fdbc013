#include <math.h>
#include <stdio.h>

volatile double inputs[] = {0.3, 1.7, 4.5};

int main(void) {
  for (int i = 0; i < 3; i++) {
    double x = inputs[i];
    printf("%.9g %.9g %.9g %.9g %.9g %.9g\n", sinh(x), cosh(x), tanh(x), asinh(x), acosh(x + 1), atanh(x / 5));
    printf("%.9g %.9g %.9g %.7g\n", erf(x), erfc(x), tgamma(x), lgamma(x));
  }
}
