// The second loop takes its exponentials from the row that it overwrites, unless it reads that row too.
// RUN: oclcc --emit=llvm -Rpass=reuse -DSET== %s
// CONTROL: oclcc --emit=llvm -Rpass=reuse -DSET=+= %s
// CONTROL: oclcc --emit=llvm -Rpass=reuse -DSET== -fno-reuse %s
#include <math.h>
#include <oclkit/kernel.h>

// CHECK: 'shares' reuses a call's results for AVX2: 1 call
OCL_KERNEL void shares(ocl_index i, int n, const double x[][n], double y[][n]) {
  double sum = 0;
  for (int j = 0; j < n; j++) sum += exp(2 * x[i][j]);
  for (int j = 0; j < n; j++) y[i][j] SET exp(2 * x[i][j]) / sum;
}
