// A work-item of a short kernel runs four indices with no test between them, and a loop at the range's edge.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx %s && oclcc %s -o k.o && strings k.o
// CONTROL: oclcc --emit=ptx -O0 %s && oclcc %s -o k.o && strings k.o
#include <oclkit/kernel.h>

// CHECK-LABEL: .entry oclkit_kernel_copy_fast(
// CHECK: ld.global
// CHECK-NOT: bra
// CHECK: ld.global
// CHECK-NOT: bra
// CHECK: ld.global
// CHECK-NOT: bra
// CHECK: ld.global
// CHECK: "fast_span":4
OCL_KERNEL void copy(ocl_index i, const float *x, float *y) { y[i] = x[i]; }
