// The lanes' copies of an array are interleaved, so that one element of all of them is one vector.
// RUN: oclcc --emit=llvm -fvectorize=always %s
// CONTROL: oclcc --emit=llvm -fno-vectorize %s
// NOWHERE: call {{.*}}@llvm.masked.gather
#include <oclkit/kernel.h>

// CHECK: alloca [6400 x i8]
// CHECK: store <16 x float>
OCL_KERNEL void powers(ocl_index i, int n, int chosen, float *y) {
  float own[100], z = y[i];
  for (int k = 0; k < n; k++) own[k] = z *= z;
  y[i] = own[chosen];
}
