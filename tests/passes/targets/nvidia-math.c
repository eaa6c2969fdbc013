// A square root is one correctly rounded instruction, and so is a division.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx -DFUNCTION=sqrtf %s
// CONTROL: oclcc --emit=ptx -DFUNCTION=cbrtf %s
#include <math.h>
#include <oclkit/kernel.h>

// CHECK: sqrt.rn.f32
// CHECK: div.rn.f32
OCL_KERNEL void root(float a, float *y) { *y = a / FUNCTION(*y); }
