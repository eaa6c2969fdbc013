// A work-group that is wholly in range skips the guard.
// Without one, PoCL may move a store past a later access to the same place, so such a kernel keeps it.
// RUN: oclcc --emit=opencl-c -DALSO= %s
// CONTROL: oclcc --emit=opencl-c -DALSO='z[i] = y[z[i]]' %s
#include <oclkit/kernel.h>

// CHECK: void oclkit_kernel_copy(
// CHECK: [[WHOLE:v_[0-9]+]] = oclkit_whole_group(
// CHECK: = [[WHOLE]] | v_
OCL_KERNEL void copy(ocl_index i, const int *x, int *y, int *z) {
  y[i] = x[i];
  ALSO;
}
