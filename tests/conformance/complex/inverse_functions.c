#include <complex.h>
#include <stdio.h>

static void show(double complex z) { printf("%.8f %.8f\n", creal(z), cimag(z)); }

volatile double x = 1.6, y = -0.3;

int main(void) {
  double complex z = CMPLX(x, y);
  show(casin(z));
  show(cacos(z));
  show(catan(z));
  show(casinh(z));
  show(cacosh(z));
  show(catanh(z));
}
