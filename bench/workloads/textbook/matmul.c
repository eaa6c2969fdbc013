/* The product of two square matrices. */
#include <oclkit/kernel.h>

OCL_KERNEL void matmul(ocl_index j, ocl_index i, int n, const float *a, const float *b, float *c) {
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
  c[i * n + j] = sum;
}
