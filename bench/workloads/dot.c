#include <oclkit/kernel.h>

OCL_KERNEL void dot(ocl_index i, const double *x, const double *y, OCL_SUM double *total) { *total += x[i] * y[i]; }
