// Loads through a struct of pointers are global ones, as in CUDA.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx -DALSO= %s
// CONTROL: oclcc --emit=ptx -DALSO='double own[1] = {2}; a.rows[0] = own;' %s
// NOWHERE: {{ld\.[fub]64}}
#include <oclkit/kernel.h>

struct Matrix {
  int columns;
  double **rows;
};

// CHECK: ld.global.{{[fb]}}64
OCL_KERNEL void add_up(ocl_index row, struct Matrix a, double *y) {
  ALSO double sum = 0;
  for (int k = 0; k < a.columns; k++) sum += a.rows[row][k];
  y[row] = sum;
}
