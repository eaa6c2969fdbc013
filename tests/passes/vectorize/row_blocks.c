// Rows are loaded with vector loads, and a sum along one keeps its order.
// RUN: oclcc --emit=llvm -fopt-info %s
// CONTROL: oclcc --emit=llvm -fopt-info -fno-row-blocks %s
// NOWHERE: call {{.*}}@llvm.masked.gather
#include <oclkit/kernel.h>

// CHECK: 'total' loads its rows in blocks for AVX2: 1 row of each index
// CHECK: 'total' does not run an inner loop in lanes for AVX2: a round needs the one before
// CHECK: fadd <8 x float>
OCL_KERNEL void total(ocl_index i, int n, const float *a, float *y) {
  float sum = 0;
  for (int j = 0; j < n; j++) sum += a[i * n + j];
  y[i] = sum;
}
