// RUN: oclcc -Rpass=jam --images=portable %s -o module.o
// CONTROL: oclcc -Rpass=jam -Rpass-missed=jam --images=portable -DAPART=100 %s -o module.o
// Neighbours load the same rows, though each clamps its own numbers.
// CHECK: 'blur' is jammed for a GPU: 8 indices in each work-item share their loads
#include <oclkit/kernel.h>

#ifndef APART
#define APART 1
#endif

static int clamped(int value, int size) { return value < 0 ? 0 : value >= size ? size - 1 : value; }

OCL_KERNEL void blur(ocl_index x, ocl_index y, int n, const float *a, float *b) {
  float sum = 0;
  for (int k = -2; k <= 2; k++) sum += a[clamped(y + APART * k, n) * n + x];
  b[y * n + x] = sum;
}
