// RUN: oclcc -Rpass=row-blocks --images=portable -fopenmp-simd %s -o module.o
// RUN: oclcc -Rpass=row-blocks --images=portable -ffast-math %s -o module.o
// RUN: oclcc -Rpass=row-blocks --images=portable -fopenmp-simd -ffp-contract=fast %s -o module.o
// CONTROL: oclcc -Rpass=row-blocks --images=portable %s -o module.o
// CHECK: each sum takes a new order where the source allows that
#include <oclkit/kernel.h>

OCL_KERNEL void rows(ocl_index i, int n, const float *a, const float *x, float *y) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int j = 0; j < n; j++) sum += a[i * n + j] * x[j];
  y[i] = sum;
}
