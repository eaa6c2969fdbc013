#include <oclkit/kernel.h>

OCL_KERNEL void product(ocl_index i, ocl_index j, int n, const float *a, const float *b, float *c) {
  for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
}

OCL_KERNEL void turn(ocl_index x, ocl_index y, ocl_index z, int n, const float *a, float *b) {
  b[(x * 3 + y) * n + z] += a[(z * 3 + y) * n + x];
}

/* In place, each round reads what the one before has stored. */
OCL_KERNEL void shift(ocl_index i, int n, const float *x, float *y) {
  for (int j = 1; j < n; j++) y[i * n + j] = x[i * n + j - 1] + 1;
}
