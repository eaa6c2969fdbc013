// A guard on the indices does not keep rows from being jammed, but one on the data does.
// RUN: oclcc --emit=llvm -Rpass=jam -DGUARD='i < n && j < n' %s
// CONTROL: oclcc --emit=llvm -Rpass=jam -DGUARD='c[i * n + j] > 0' %s
#include <oclkit/kernel.h>

// CHECK: 'product' is jammed for AVX2: 4 rows share
OCL_KERNEL void product(ocl_index j, ocl_index i, int n, const float *a, const float *b, float *c) {
  if (!(GUARD)) return;
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
  c[i * n + j] = sum;
}
