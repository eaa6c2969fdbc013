/* A sparse matrix in compressed rows, times a vector. */
#include <oclkit/kernel.h>

OCL_KERNEL void spmv(ocl_index row, const int *start, const int *column, const double *value, const double *x,
                     double *y) {
  double sum = 0;
  for (int k = start[row]; k < start[row + 1]; k++) sum += value[k] * x[column[k]];
  y[row] = sum;
}
