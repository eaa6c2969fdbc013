// RUN: oclcc -Rpass=row-blocks --images=portable %s -o module.o
// CONTROL: oclcc -Rpass-missed=row-blocks -fno-row-blocks --images=portable %s -o module.o
#include <oclkit/kernel.h>

// CHECK: 'rows' loads its rows in blocks for a GPU: a work-group loads for 128 or 16 or 4 indices
OCL_KERNEL void rows(ocl_index i, int n, const float *a, const float *x, float *y) {
  for (int j = 0; j < n; j++) y[i] += a[i * n + j] * x[j];
}

// CHECK: 'ragged' loads its rows in blocks for a GPU: a work-group loads for 128 or 8 indices
OCL_KERNEL void ragged(ocl_index i, const int *start, const int *column, const double *x, double *y) {
  for (int k = start[i]; k < start[i + 1]; k++) y[i] += x[column[k]];
}

// CHECK: 'columns' loads its rows in blocks for a GPU: a work-group loads for 16 indices
OCL_KERNEL void columns(ocl_index j, int n, const float *a, float *y) {
  for (int i = 0; i < n; i++) y[j] += a[i * n + j];
}
