// All the indices of a work-item divide in the same way, since a timing decides which of them an index is.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx -ffast-math -DINDICES='ocl_index i' %s
// CONTROL: oclcc --emit=ptx -ffast-math -DINDICES='ocl_index j, ocl_index i' %s
// NOWHERE: {{fma|mul}}{{(.rn)?}}.f64
#include <oclkit/kernel.h>

// CHECK-LABEL: .entry oclkit_kernel_divide_fast(
// CHECK-COUNT-4: div.rn.f64
OCL_KERNEL void divide(INDICES, double a, const double *x, double *y) { y[i] = x[i] / a + 1 / (a + 1); }
