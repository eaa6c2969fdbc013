// libmvec computes a sine for a whole register. Its cube root is too inexact.
// RUN: oclcc --emit=llvm -fvectorize=always -DFUNCTION=sinf %s
// CONTROL: oclcc --emit=llvm -fvectorize=always -DFUNCTION=cbrtf %s
#include <math.h>
#include <oclkit/kernel.h>

// CHECK: call <8 x float> @_ZGVdN8v_
OCL_KERNEL void apply(ocl_index i, float *y) { y[i] = FUNCTION(y[i]); }
