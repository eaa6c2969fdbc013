// A loop that lanes leave at different times runs until none is left, and keeps the values of those that have left.
// RUN: oclcc --emit=llvm %s
// CONTROL: oclcc --emit=llvm -fno-vectorize %s
#include <oclkit/kernel.h>

// CHECK: phi <32 x i1>
// CHECK: fmul <32 x float>
// CHECK-DAG: select <32 x i1> %{{.*}}, <32 x float>
// CHECK-DAG: [[LANES:%.*]] = bitcast <32 x i1> %{{.*}} to i32
// CHECK-DAG: icmp {{eq|ne}} i32 [[LANES]], 0
OCL_KERNEL void grow(ocl_index i, float *y) {
  float z = y[i];
  while (z < 100) z = z * z + 1;
  y[i] = z;
}
