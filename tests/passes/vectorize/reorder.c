// Under OpenMP's options, the updates of a loop's reduction variable may take any order, and nothing else may.
// RUN: oclcc -O0 --emit=llvm -fopenmp-simd %s
// RUN: oclcc -O0 --emit=llvm -fopenmp %s
// CONTROL: oclcc -O0 --emit=llvm %s
// NOWHERE: reassoc
#include <oclkit/kernel.h>

// CHECK: fadd reassoc float
// CHECK: fcmp reassoc
OCL_KERNEL void row(ocl_index i, int n, const float *a, float *y) {
  float sum = 0, most = 0, ordered = 0;
#pragma omp simd reduction(+ : sum) reduction(max : most)
  for (int j = 0; j < n; j++) {
    sum += a[i * n + j] * 3 + 1;
    if (a[j] > most) most = a[j];
    ordered += a[j];
  }
  sum += most;
  y[i] = sum + ordered;
}
