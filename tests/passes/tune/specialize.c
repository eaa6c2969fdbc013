// The specialised copy has `restrict`, and computes its index and its offset in 32 bits.
// RUN: oclcc --emit=opencl-c %s
// CONTROL: oclcc --emit=opencl-c -O0 %s
#include <oclkit/kernel.h>

// The general kernel must take overlapping buffers and any range.
// CHECK-LABEL: void oclkit_kernel_rows(
// CHECK-NOT: restrict
// CHECK: ulong {{.*}} = {{.*}}get_global_id(0u);

// CHECK-LABEL: void oclkit_kernel_rows_fast(
// CHECK-SAME: *restrict x_{{.*}}*restrict y_
// CHECK: uint {{.*}} = get_global_id(0u);
// CHECK: uint {{.*}} = {{.*}} * n_
OCL_KERNEL void rows(ocl_index i, ocl_index j, int n, const float *x, float *y) { y[j * n + i] = x[j * n + i]; }
