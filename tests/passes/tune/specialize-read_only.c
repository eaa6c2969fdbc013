// Only the specialised copy, whose buffers do not overlap, reads through the cache for read-only data.
// It never reads a buffer that way if it also writes it.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx %s
// CONTROL: oclcc --emit=ptx -O0 %s
#include <oclkit/kernel.h>

// CHECK-LABEL: .entry oclkit_kernel_add(
// CHECK-NOT: ld.global.nc
// CHECK-LABEL: .entry oclkit_kernel_add_fast(
// CHECK-NOT: ld.global.nc.{{[fb]}}64
// CHECK: ld.global.nc.{{[fb]}}32
// CHECK-NOT: ld.global.nc.{{[fb]}}64
OCL_KERNEL void add(ocl_index i, const float *x, double *y) { y[i] += x[i]; }
