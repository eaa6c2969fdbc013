// A value that is the same for all indices stays scalar, and so does a loop that only such values control.
// RUN: oclcc --emit=llvm -fvectorize=always -DBOUND=n %s
// CONTROL: oclcc --emit=llvm -fvectorize=always -DBOUND='counts[i]' %s
// NOWHERE: phi <16 x i{{[0-9]+}}>
#include <oclkit/kernel.h>

// CHECK: fdiv <16 x float>
OCL_KERNEL void divide(ocl_index i, int n, const int *counts, const float *x, float *y) {
  float z = y[i];
  for (int k = 0; k < BOUND; k++) z /= x[k];
  y[i] = z;
}
