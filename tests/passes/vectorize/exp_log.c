// exp and log are computed in place, with no call of libmvec.
// RUN: oclcc --emit=llvm -DFUNCTION=expf %s
// RUN: oclcc --emit=llvm -DFUNCTION=logf %s
// CONTROL: oclcc --emit=llvm -DFUNCTION=sinf %s
// NOWHERE: _ZGV
#include <math.h>
#include <oclkit/kernel.h>

// CHECK: call <16 x float> @llvm.fma.v16f32(
OCL_KERNEL void apply(ocl_index i, float *y) { y[i] = FUNCTION(y[i]); }
