// The lanes run along the index whose elements are next to each other.
// RUN: oclcc --emit=llvm -Rpass=interchange %s
// CONTROL: oclcc --emit=llvm -Rpass=interchange -fno-interchange %s
#include <oclkit/kernel.h>

// CHECK: 'twice' has its indices interchanged for AVX2: the lanes run along 'j'
// CHECK: fmul <16 x float>
OCL_KERNEL void twice(ocl_index i, ocl_index j, int n, float a[n][n]) { a[i][j] *= 3; }
