// Under a condition, consecutive elements take one masked access, so that an idle lane touches nothing.
// RUN: oclcc --emit=llvm -fvectorize=always -DPLACE=i %s
// CONTROL: oclcc --emit=llvm -fvectorize=always -DPLACE='wanted[i]' %s
// NOWHERE: call {{.*}}@llvm.masked.gather
#include <oclkit/kernel.h>

// CHECK: call <32 x float> @llvm.masked.load.v32f32
// CHECK: call void @llvm.masked.store.v32f32
OCL_KERNEL void copy(ocl_index i, const int *wanted, const float *x, float *y) {
  if (wanted[i]) y[i] = x[PLACE];
}
