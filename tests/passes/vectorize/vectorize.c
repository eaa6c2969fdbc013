// A kernel with a loop of its own is vectorised across indices, in gangs of two registers.
// RUN: oclcc --emit=llvm -fopt-info-vec %s
// CONTROL: oclcc --emit=llvm -fopt-info-vec -fno-vectorize %s
#include <oclkit/kernel.h>

// CHECK-DAG: 'grow' is vectorised for AVX2: 16 indices at a time
// CHECK-DAG: 'grow' is vectorised for AVX-512: 32 indices at a time
// CHECK-DAG: fmul <16 x float>
// CHECK-DAG: fmul <32 x float>
OCL_KERNEL void grow(ocl_index i, float *y) {
  float z = y[i];
  while (z < 100) z = z * z + 1;
  y[i] = z;
}
