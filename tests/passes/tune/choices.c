// RUN: oclcc -fopt-info -fno-vectorize %s -o module.o
// RUN: oclcc '-Rpass-missed=.*' -fvectorize -fno-tree-vectorize %s -o module.o
// CONTROL: oclcc -fopt-info -fno-vectorize -fvectorize %s -o module.o
// CONTROL: oclcc -fopt-info-optimized -fno-vectorize %s -o module.o && echo linked
// CHECK: remark: 'twice' is not vectorised for AVX2: -fno-vectorize is given
#include <oclkit/kernel.h>

OCL_KERNEL void twice(ocl_index i, float *x) { x[i] *= 2; }
