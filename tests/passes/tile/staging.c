// RUN: oclcc --emit=opencl-c %s
// CONTROL: oclcc -fno-tile --emit=opencl-c %s
// The loop reads both factors from local memory, four at a time.
// CHECK: reqd_work_group_size(256, 1, 1)
// CHECK: barrier(
// CHECK-COUNT-4: = (oclkit_tuple{{.*}}__local oclkit_float4 *)
// CHECK: barrier(
#include <oclkit/kernel.h>

OCL_KERNEL void product(ocl_index j, ocl_index i, int n, const float *a, const float *b, float *c) {
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
  c[i * n + j] = sum;
}
