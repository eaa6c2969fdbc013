/* A matrix, stored by rows, times a vector. */
#include <oclkit/kernel.h>

OCL_KERNEL void matvec(ocl_index i, int columns, const float *a, const float *x, float *y) {
  float sum = 0;
  for (int j = 0; j < columns; j++) sum += a[i * columns + j] * x[j];
  y[i] = sum;
}
