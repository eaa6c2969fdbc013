// RUN: oclcc -w -Rpass='tile|jam|interchange' --images=portable %s -o module.o
// CONTROL: oclcc -w -Rpass='tile|jam|interchange' -fno-tile --images=portable %s -o module.o
#include <oclkit/kernel.h>

// CHECK: 'product' is tiled for a GPU: 128 x 128 or 64 x 64 indices share what a loop loads
// CHECK: 'product' is jammed for a GPU: up to 8 x 8 indices
OCL_KERNEL void product(ocl_index j, ocl_index i, int n, const float *a, const float *b, float *c) {
  for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
}

// CHECK: 'filter' is tiled for a GPU: 1536 or 512 indices share a sliding window
OCL_KERNEL void filter(ocl_index i, int n, const float *x, float *y) {
  for (int k = 0; k < n; k++) y[i] += x[i + k];
}

// CHECK: 'turn' is tiled for a GPU: 32 x 32 indices transpose what they load
// CHECK: 'turn' has its indices interchanged for a GPU
OCL_KERNEL void turn(ocl_index j, ocl_index i, int n, const float *a, float *b) { b[j * n + i] = a[i * n + j]; }
