// RUN: oclcc -Rpass=tile -Rpass-missed=tile --images=portable -DSTART='(int)c[i * n + j]' %s -o module.o
// CONTROL: oclcc -Rpass=tile -Rpass-missed=tile --images=portable -DSTART=j %s -o module.o
// A work-item beyond the range cannot read what another writes, so nothing that it needs may come from there.
// CHECK: 'product' is not tiled for a GPU: a branch or an address depends on a buffer that it writes
#include <oclkit/kernel.h>

OCL_KERNEL void product(ocl_index j, ocl_index i, int n, const float *a, const float *b, float *c) {
  float sum = a[START];
  for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
  c[i * n + j] = sum;
}
