/* STREAM's triad. */
#include <oclkit/kernel.h>

OCL_KERNEL void triad(ocl_index i, double scalar, const double *b, const double *c, double *a) {
  a[i] = b[i] + scalar * c[i];
}
