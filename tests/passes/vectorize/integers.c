// Integers of 32 bits are divided as doubles, which cannot trap in an idle lane.
// RUN: oclcc --emit=llvm -fvectorize=always %s
// CONTROL: oclcc --emit=llvm -fno-vectorize %s
// NOWHERE: sdiv <16 x
#include <oclkit/kernel.h>

// CHECK: fdiv <16 x double>
OCL_KERNEL void divide(ocl_index i, const int *x, int *y) {
  if (x[i] != 0) y[i] /= x[i];
}
