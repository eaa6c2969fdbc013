#include <math.h>
#include <stdio.h>

volatile double inputs[] = {0.3, 1.7, 12.5};

int main(void) {
  for (int i = 0; i < 3; i++) {
    double x = inputs[i];
    printf("%.10g %.10g %.10g %.10g %.10g %.10g %.10g\n", exp(x), exp2(x), expm1(x), log(x), log2(x), log10(x),
           log1p(x));
    printf("%.10g %.10g %.10g %.10g %.10g %.10g\n", pow(x, 2.2), pow(-x, 3), pow(10, x), pow(2, i), cbrt(x),
           hypot(x, 3));
  }
}
