#include <complex.h>
#include <stdio.h>

static void show(double complex z) { printf("%.8f %.8f\n", creal(z), cimag(z)); }

volatile double x = 0.6, y = -1.3;

int main(void) {
  double complex z = CMPLX(x, y);
  show(CMPLX(cabs(z), carg(z)));
  show(cexp(z));
  show(clog(z));
  show(csqrt(z));
  show(csqrt(CMPLX(-4 * x, -0.0)));
  show(cpow(z, z));
  show(csin(z));
  show(ccos(z));
  show(ctan(z));
  show(csinh(z));
  show(ccosh(z));
  show(ctanh(z));
}
