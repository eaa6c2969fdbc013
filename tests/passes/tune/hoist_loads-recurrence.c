// A round's loads come before its division, and before the stores of the rounds that are unrolled with it.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx -DMAYBE= %s
// CONTROL: oclcc --emit=ptx -DMAYBE=volatile %s
#include <oclkit/kernel.h>

// CHECK-LABEL: .entry oclkit_kernel_sweep_fast
// CHECK: ld.global.nc.{{[fb]}}64
// CHECK-NOT: rcp
// CHECK: ld.global.nc.{{[fb]}}64
// CHECK-NOT: rcp
// CHECK: ld.global.nc.{{[fb]}}64
// CHECK-NOT: rcp
// CHECK: ld.global.nc.{{[fb]}}64
// CHECK: rcp.rn.f64
// CHECK-LABEL: .entry oclkit_kernel_update_fast
// The stride may be 0, so a load that has passed a store takes its value if the addresses are equal.
// CHECK: setp.eq.{{[sb]}}64
// CHECK: selp.f64
OCL_KERNEL void sweep(ocl_index j, int n, int stride, const double *a, const MAYBE double *b, double *x) {
  double last = 0;
  for (int k = 0; k < n; k++) {
    const double m = 1 / (a[k * stride + j] - last);
    x[k * stride + j] = last = m * b[k * stride + j];
  }
}

OCL_KERNEL void update(ocl_index j, int n, int stride, MAYBE double *x) {
  double last = 0;
  for (int k = 0; k < n; k++) x[k * stride + j] = last = x[k * stride + j] - 0.5 * last;
}
