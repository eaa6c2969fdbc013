// A loop that compares pointers is unrolled as one with an index is, even if the step is no power of two.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx %s
// CONTROL: oclcc --emit=ptx -fno-unroll-loops %s
#include <oclkit/kernel.h>

// CHECK-LABEL: .entry oclkit_kernel_lengths(
// CHECK: sqrt.rn.f32
// CHECK-NOT: bra
// CHECK: sqrt.rn.f32
// CHECK-NOT: bra
// CHECK: sqrt.rn.f32
// CHECK-LABEL: .entry oclkit_kernel_lengths_fast(
OCL_KERNEL void lengths(ocl_index i, int n, const float *x, float *y) {
  float sum = 0;
  for (const float *p = x; p != x + 3L * n; p += 3) sum += __builtin_sqrtf(*p + i);
  y[i] = sum;
}
