// A helper is inlined, so that it too works on whole gangs. A `noinline` one is called for each lane.
// RUN: oclcc --emit=llvm -fvectorize=always -DKIND= %s
// CONTROL: oclcc --emit=llvm -fvectorize=always -DKIND='__attribute__((noinline))' %s
#include <oclkit/kernel.h>

// CHECK: fmul <16 x float>
KIND float grown(float z) {
  while (z < 100) z = z * z + 1;
  return z;
}

OCL_KERNEL void grow(ocl_index i, float *y) { y[i] = grown(y[i]); }
