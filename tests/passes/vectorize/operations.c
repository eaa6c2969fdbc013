// An intrinsic becomes its vector form.
// RUN: oclcc --emit=llvm %s
// CONTROL: oclcc --emit=llvm -fno-vectorize %s
#include <math.h>
#include <oclkit/kernel.h>

// CHECK: call <16 x float> @llvm.sqrt.v16f32(
OCL_KERNEL void shrink(ocl_index i, float *y) {
  float z = y[i];
  while (z > 2) z = sqrtf(z);
  y[i] = z;
}
