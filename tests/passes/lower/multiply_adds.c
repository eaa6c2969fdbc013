// A product and a sum fuse, even across statements, but only where the options allow it.
// RUN: oclcc --emit=opencl-c -ffp-contract=fast %s
// CONTROL: oclcc --emit=opencl-c %s
#include <oclkit/kernel.h>

// CHECK: {{fma|mad|\* .* \+}}
OCL_KERNEL void fuses(ocl_index i, float a, const float *x, float *y) {
  float product = a * x[i];
  y[i] += product;
}
