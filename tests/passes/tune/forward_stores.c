// RUN: oclcc -fno-row-blocks --emit=opencl-c %s
// CONTROL: oclcc -fno-row-blocks -DBACK=2 --emit=opencl-c %s
// The specialised copy's loop loads only from `a`.
// CHECK: _fast(
// CHECK: for (;;) {
// CHECK: = *(__global oclkit_double *)
// CHECK-NOT: = *(__global oclkit_double *)
#include <oclkit/kernel.h>

#ifndef BACK
#define BACK 1
#endif

OCL_KERNEL void down(ocl_index j, int n, int columns, const double a[n][columns], double x[n][columns]) {
  for (int k = 2; k < n; k++) x[k][j] = a[k][j] * x[k - BACK][j];
}
