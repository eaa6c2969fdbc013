// A loop that walks down a column fetches ahead, and one that stays in a row does not.
// RUN: oclcc --emit=llvm -DSTEP=n %s
// CONTROL: oclcc --emit=llvm -DSTEP=1 %s
#include <oclkit/kernel.h>

// CHECK: call void @llvm.prefetch
OCL_KERNEL void total(ocl_index j, int n, const float *a, float *y) {
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[k * STEP + j];
  y[j] = sum;
}
