// A sum takes a new order only if it is of integers, or if the source allows that.
// RUN: oclcc --emit=llvm -fopt-info -DT=int %s
// RUN: oclcc --emit=llvm -fopt-info -DT=float -fopenmp-simd %s
// RUN: oclcc --emit=llvm -fopt-info -DT=double -ffast-math %s
// CONTROL: oclcc --emit=llvm -fopt-info -DT=float %s
#include <oclkit/kernel.h>

// CHECK: 'total' has an inner loop in lanes for AVX2
OCL_KERNEL void total(ocl_index i, int n, const T *a, T *y) {
  T sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int j = 0; j < n; j++) sum += a[i * n + j];
  y[i] = sum;
}
