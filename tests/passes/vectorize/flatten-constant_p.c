// __builtin_constant_p, which C++'s iterators ask, is no call for each lane.
// RUN: oclcc --emit=llvm -fopt-info-vec %s
// CONTROL: oclcc --emit=llvm -fopt-info-vec -fno-vectorize %s
// CHECK: 'search' is vectorised for AVX2
#include <oclkit/kernel.h>

static const double *advance(const double *at, long n) { return __builtin_constant_p(n) && n == 1 ? at + 1 : at + n; }

OCL_KERNEL void search(ocl_index i, long n, const double *knots, const double *x, long *place) {
  const double *first = knots;
  for (; n > 1; n -= n / 2)
    if (*advance(first, n / 2) < x[i]) first += n / 2;
  place[i] = first - knots;
}
