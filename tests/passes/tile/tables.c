// RUN: oclcc --emit=opencl-c %s
// CONTROL: oclcc -fno-tables --emit=opencl-c %s
// The group copies the knots, and searches in the copy.
// CHECK: reqd_work_group_size(1024, 1, 1)
// CHECK: barrier(
// CHECK: = *(__local oclkit_float *)
#include <oclkit/kernel.h>

OCL_KERNEL void search(ocl_index i, int n, const float *knots, const float *x, int *place) {
  int low = 0;
  for (; n > 1; n -= n / 2) low += knots[low + n / 2] <= x[i] ? n / 2 : 0;
  place[i] = low;
}
