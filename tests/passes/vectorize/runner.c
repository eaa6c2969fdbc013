// Each lane has its own total of a reduction, and the totals are folded in halves at the end.
// RUN: oclcc --emit=llvm %s
// CONTROL: oclcc --emit=llvm -fno-vectorize %s
#include <oclkit/kernel.h>

// CHECK-DAG: fadd <16 x float>
// CHECK-DAG: fadd <8 x float>
// CHECK-DAG: fadd <4 x float>
OCL_KERNEL void sum(ocl_index i, const float *x, OCL_SUM float *total) { *total += x[i]; }
