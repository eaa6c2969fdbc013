/* The transpose of a matrix. */
#include <oclkit/kernel.h>

OCL_KERNEL void transpose(ocl_index j, ocl_index i, int rows, int columns, const float a[rows][columns],
                          float b[columns][rows]) {
  b[j][i] = a[i][j];
}
