// RUN: oclcc --emit=opencl-c %s
// CONTROL: oclcc -DSTEP=3 --emit=opencl-c %s
// A work-item's neighbouring results go through local memory, so that the group's stores are consecutive.
// CHECK: reqd_work_group_size(128, 1, 1)
// CHECK: barrier({{.*}}CLK_GLOBAL_MEM_FENCE
#include <oclkit/kernel.h>

#ifndef STEP
#define STEP 1
#endif

OCL_KERNEL void filter(ocl_index i, const float *h, const float *x, float *y) {
  float sum = 0;
  for (int k = 0; k < 40; k++) sum += h[k] * x[i + k];
  y[STEP * i] = sum;
}
