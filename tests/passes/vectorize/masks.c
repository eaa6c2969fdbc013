// Without mask registers, a mask crosses from block to block as whole words.
// RUN: oclcc --emit=llvm -march=haswell %s
// CONTROL: oclcc --emit=llvm -march=skylake-avx512 %s
// NOWHERE: phi <{{[0-9]+}} x i1>
#include <oclkit/kernel.h>

// CHECK: phi <{{[0-9]+}} x i32>
OCL_KERNEL void grow(ocl_index i, float *y) {
  float z = y[i];
  while (z < 100) z = z * z + 1;
  y[i] = z;
}
