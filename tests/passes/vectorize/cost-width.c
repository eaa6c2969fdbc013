// The width of a gang follows that of the numbers which do most of the work.
// RUN: oclcc --emit=llvm -fopt-info-vec -DREAL=double %s
// CONTROL: oclcc --emit=llvm -fopt-info-vec -DREAL=float %s
#include <oclkit/kernel.h>

// CHECK: 'square' is vectorised for AVX2: 8 indices at a time
OCL_KERNEL void square(ocl_index i, REAL *y) { y[i] *= y[i]; }
