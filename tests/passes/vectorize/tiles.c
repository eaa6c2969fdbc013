// Gangs are jammed to share the loads of a loop, to transpose, to share neighbours, or to walk down wider columns.
// RUN: oclcc --emit=llvm -Rpass=jam %s
// CONTROL: oclcc --emit=llvm -Rpass=jam -fno-jam %s
#include <oclkit/kernel.h>

// CHECK: 'product' is jammed for AVX2: 4 rows share what their loop loads
OCL_KERNEL void product(ocl_index j, ocl_index i, int n, const float *a, const float *b, float *c) {
  for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
}

// CHECK: 'transpose' is jammed for AVX2: 8 rows are transposed in registers
OCL_KERNEL void transpose(ocl_index x, ocl_index y, int n, const double *a, double *b) {
  const int i = y, j = x;
  b[j * n + i] = a[i * n + j];
}

// CHECK: 'blur' is jammed for AVX2: 4 rows share their neighbours
OCL_KERNEL void blur(ocl_index x, ocl_index y, int n, const float a[n][n], float b[n][n]) {
  float sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++) sum += a[y + dy][x + dx];
  b[y][x] = sum;
}

// CHECK: 'columns' is jammed for AVX2: {{[0-9]+}} gangs walk down their columns together
OCL_KERNEL void columns(ocl_index j, int n, const float a[n][n], float *y) {
  for (int k = 0; k < n; k++) y[j] += a[k][j];
}

// CHECK: 'shift' is jammed for AVX2: a gang away from the edges has code of its own
OCL_KERNEL void shift(ocl_index x, ocl_index y, int n, const float a[4][n][n], float b[n][n]) {
  const int west = x < 1 ? n - 1 : x - 1, east = x + 1 >= n ? 0 : x + 1;
  b[y][x] = a[0][y][west] + a[1][y][east] + a[2][y][west] + a[3][y][east];
}
