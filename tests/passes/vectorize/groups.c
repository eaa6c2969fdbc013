// Each lane loads and stores neighbouring members of its struct with one access.
// RUN: oclcc --emit=llvm -fopt-info %s
// CONTROL: oclcc --emit=llvm -fopt-info -fvectorize=always -fno-wide-accesses %s
// NOWHERE: call {{.*}}@llvm.masked.scatter
#include <oclkit/kernel.h>

typedef struct {
  float position[4], velocity[4];
} Particle;

// CHECK: 'move' has wide accesses for AVX-512: 2 runs of neighbouring elements
// CHECK: load <8 x float>
// CHECK: store <4 x float>
OCL_KERNEL void move(ocl_index i, Particle *p) {
  for (int k = 0; k < 4; k++) p[i].position[k] += p[i].velocity[k] / p[i].velocity[3];
}
