/* The loops of loops.F90, as entries. */
#include <oclkit/kernel.h>

OCL_KERNEL void stencil(ocl_index x, ocl_index y, long m, const double *restrict a, double *restrict b) {
  const long at = (y + 1) * m + x + 1;
  b[at] = 0.25 * (a[at - 1] + a[at + 1] + a[at - m] + a[at + m]);
}

OCL_KERNEL void reduction(ocl_index i, const double *restrict a, OCL_SUM double *s) { *s += a[i] * a[i]; }

OCL_KERNEL void row_sum(ocl_index j, long m, const double *restrict a, double *restrict c) {
  double total = 0;
#pragma omp simd reduction(+ : total)
  for (long i = 0; i < m; i++) total += a[j * m + i];
  c[j] = total;
}

OCL_KERNEL void column_solve(ocl_index i, long m, long n, const double *restrict a, double *restrict b) {
  b[i] = a[i];
  for (long j = 1; j < n; j++) b[j * m + i] = a[j * m + i] - 0.5 * b[(j - 1) * m + i];
  for (long j = n - 2; j >= 0; j--) b[j * m + i] += 0.25 * b[(j + 1) * m + i];
}
