// The rounds of a loop along a row share the lanes, unless one uses what another stores.
// RUN: oclcc --emit=llvm -fopt-info -DFROM=j %s
// CONTROL: oclcc --emit=llvm -fopt-info -DFROM='j / 2' %s
// CONTROL: oclcc --emit=llvm -fopt-info -DFROM='j - 2' %s
// CONTROL: oclcc --emit=llvm -fopt-info -DFROM=j -fno-inner-loops %s
#include <oclkit/kernel.h>

// CHECK: 'scale' has an inner loop in lanes for AVX2: 1 loop
// CHECK: fmul <16 x float>
OCL_KERNEL void scale(ocl_index i, int n, float x[][n]) {
  for (int j = 2; j < n; j++) x[i][j] = 3 * x[i][FROM];
}
