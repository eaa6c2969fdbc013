// RUN: oclcc -Rpass=tile -Rpass-missed=tile --images=portable %s -o module.o
// CONTROL: oclcc -Rpass=tile -Rpass-missed=tile --images=portable -DODD %s -o module.o
// A test of the kernel's own that only shortens the range does not keep a group from sharing its loop.
// CHECK: 'product' is tiled
#include <oclkit/kernel.h>

OCL_KERNEL void product(ocl_index j, ocl_index i, int n, const float *a, const float *b, float *c) {
  if (i >= n || j >= n) return;
#ifdef ODD
  if (j % 2) return;
#endif
  for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
}
