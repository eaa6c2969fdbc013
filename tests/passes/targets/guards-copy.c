// A kernel that calls libm gets a second body for whole groups, which has no guard at all.
// RUN: oclcc --emit=opencl-c -DFUNCTION=expf %s
// CONTROL: oclcc --emit=opencl-c -DFUNCTION=fabsf %s
#include <math.h>
#include <oclkit/kernel.h>

// CHECK: {{^}}whole_{{[0-9]+}}:
// CHECK-NOT: end_x
// CHECK: return;
OCL_KERNEL void apply(ocl_index i, const float *x, float *y) { y[i] = FUNCTION(x[i]); }
