// RUN: oclcc --emit=opencl-c %s
// CONTROL: oclcc -fno-wide-accesses --emit=opencl-c %s
// One tiling passes the stores through local memory, and the other joins them.
// CHECK: reqd_work_group_size(256, 1, 1)
// CHECK-COUNT-2: = (oclkit_tuple{{.*}}__global oclkit_float4 *)
// CHECK: barrier(
// CHECK: reqd_work_group_size(256, 1, 1)
// CHECK: *(__global oclkit_float4 *){{.*}} = (oclkit_float4)(
#include <oclkit/kernel.h>

struct Particle {
  float place[4], speed[4];
};

OCL_KERNEL void push(ocl_index i, struct Particle *p) {
  for (int k = 0; k < 4; k++) p[i].place[k] += p[i].speed[k];
}
