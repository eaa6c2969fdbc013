// What all rows load is copied once, here with a transposition.
// RUN: oclcc --emit=llvm -Rpass=tile %s
// CONTROL: oclcc --emit=llvm -Rpass=tile -fno-tile %s
#include <oclkit/kernel.h>

// CHECK: 'product' is tiled for AVX2: what the rows of a strip share is copied
// CHECK: %panel = alloca
OCL_KERNEL void product(ocl_index j, ocl_index i, int n, const float *a, const float *b, float *c) {
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[i * n + k] * b[j * n + k];
  c[i * n + j] = sum;
}
