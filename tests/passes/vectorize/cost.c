// A kernel that mostly gathers stays scalar, unless the user insists.
// RUN: oclcc --emit=llvm -fopt-info-vec %s
// CONTROL: oclcc --emit=llvm -fopt-info-vec -fvectorize=always %s
#include <oclkit/kernel.h>

// CHECK: 'sparse' is not vectorised for AVX2: the scalar loop is likely faster
OCL_KERNEL void sparse(ocl_index i, const int *start, const int *column, const double *x, double *y) {
  double sum = 0;
  for (int k = start[i]; k < start[i + 1]; k++) sum += x[k] * x[column[k]];
  y[i] = sum;
}
