// RUN: oclcc -Rpass=tile -Rpass-missed=tile --images=portable -DKIND=struct %s -o module.o
// CONTROL: oclcc -Rpass=tile -Rpass-missed=tile --images=portable -DKIND=union %s -o module.o
// A launch checks that the pointers of a struct do not overlap, but not those of a union.
// CHECK: 'product' is tiled
#include <oclkit/kernel.h>

struct Matrix {
  int n;
  KIND {
    float *values;
    long other;
  };
};

OCL_KERNEL void product(ocl_index j, ocl_index i, struct Matrix a, struct Matrix b, struct Matrix c) {
  for (int k = 0; k < a.n; k++) c.values[i * c.n + j] += a.values[i * a.n + k] * b.values[k * b.n + j];
}
