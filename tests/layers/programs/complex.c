/* Compares cl_complex.h.cl with the host's <complex.h>. usage: complex BUILD-OPTIONS TOLERANCE */
#include "libcl.h"

#include "check.h"
#include <complex.h>
#include <math.h>
#include <string.h>

#ifndef CMPLX /* glibc defines it only for gcc */
#define CMPLX(re, im) __builtin_complex((double)(re), (double)(im))
#endif

enum { RESULTS = 17, WORDS = 4 * RESULTS };

static const float points[][2] = {{3, 4}, {-2, 0.5F}, {-4, 0}, {0.25F, -8}, {-1.5F, -0.125F}, {0, 2}};
enum { POINTS = sizeof points / sizeof *points, COUNT = POINTS * WORDS };

int main(int argc, char **argv) {
  CHECK(argc == 3);
  t_cl *cl = init_opencl_structs();
  t_elems *elems = init_opencl_elems(COUNT, "complex.cl", "evaluate", argv[1]);
  memcpy(elems->a, points, sizeof points);
  elems->b[0] = POINTS;
  const double complex *got = (const double complex *)opencl_calc(cl, elems);
  for (int i = 0; i < POINTS; ++i) {
    const double complex z = CMPLX(points[i][0], points[i][1]), w = CMPLX(1.5, -2);
    const double complex expected[RESULTS] = {CMPLX(creal(z), cimag(z)),
                                              cabs(z),
                                              carg(z),
                                              creal(z * conj(w)),
                                              z + w,
                                              z * w,
                                              z / w,
                                              cpow(z, 5),
                                              cpow(z, -2),
                                              1,
                                              csqrt(z),
                                              cexp(z),
                                              clog(z),
                                              cabs(z) * cabs(z),
                                              I * acos(-1) + exp(1),
                                              z / w,
                                              0};
    for (int k = 0; k < RESULTS; ++k, ++got) {
      if (cabs(*got - expected[k]) <= atof(argv[2]) * cabs(expected[k])) continue;
      printf("result %d of point %d is %.17g%+.17gi\n", k, i, creal(*got), cimag(*got));
      return 2;
    }
  }
  return 0;
}
