// A product with two uses fuses with both, which NVPTX would not do by itself.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx -ffp-contract=fast %s
// CONTROL: oclcc --emit=ptx %s
// NOWHERE: mul{{.*}}.f32
#include <oclkit/kernel.h>

// CHECK-COUNT-2: fma.rn.f32
OCL_KERNEL void fuses(ocl_index i, float a, float *x, float *y) {
  float product = a * x[i];
  x[i] = product + 1;
  y[i] -= product;
}
