// AVX2 has no mask registers, so there a mask crosses from block to block as whole words. AVX-512 keeps bits.
// RUN: oclcc --emit=llvm %s
// CONTROL: oclcc --emit=llvm -fno-vectorize %s
// NOWHERE: phi <16 x i1>
#include <oclkit/kernel.h>

// CHECK: phi <16 x i32>
// CHECK: phi <32 x i1>
OCL_KERNEL void grow(ocl_index i, float *y) {
  float z = y[i];
  while (z < 100) z = z * z + 1;
  y[i] = z;
}
