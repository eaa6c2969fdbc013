#include <complex.h>
#include <math.h>
#include <stdio.h>

volatile double inf = INFINITY, zero = 0, huge = 1e308, tiny = 1e-308;

int main(void) {
  double complex product = CMPLX(inf, inf - inf) * CMPLX(2, 1 + zero), pole = CMPLX(1, 1) / CMPLX(zero, zero),
                 vanishing = CMPLX(1, 2) / CMPLX(inf, inf), large = CMPLX(huge, huge) / CMPLX(huge, huge / 2),
                 small = CMPLX(tiny, tiny) / CMPLX(tiny * 2, tiny);
  printf("%g %g %g %a %a %g\n", cabs(product), creal(pole), creal(vanishing), creal(large), cimag(small),
         creal(cproj(pole)));
}
