#include "types.h"

#include <assert.h>
#include <oclkit/kernel.h>
#include <stdlib.h>

OCL_EXPORT double scale = 1;
OCL_EXPORT int table[2][2];
OCL_EXPORT Body origin;
static int calls;

OCL_KERNEL void saxpy(ocl_index i, float a, const float *x, float *y) { y[i] += a * x[i]; }

OCL_KERNEL void number(ocl_index x, ocl_index y, ocl_index z, int n, int cube[n][n][n]) {
  cube[z + 1][y + 1][x + 1] += (int)(100 * z + 10 * y + x);
}

OCL_KERNEL void statistics(ocl_index i, const int *v, OCL_SUM double *sum, OCL_MIN int *least, OCL_SUM int bins[3]) {
  *sum += v[i] / 7.0;
  if (v[i] < *least) *least = v[i];
  ++bins[v[i] % 3];
}

OCL_KERNEL void weigh(ocl_index i, Body extra, Body *bodies) {
  bodies[i].inner.mass += scale * extra.inner.mass + origin.position[2] + table[1][0];
}

OCL_KERNEL void count(int *out) { *out = ++calls; }

OCL_KERNEL void new(ocl_index i, _Bool class, char device, const void *range, unsigned char *this) {
  this[i] = class ? ((const unsigned char *)range)[i] : device;
}

OCL_KERNEL void device(ocl_index i, int bad, OCL_SUM int *range) {
  assert(i != bad);
  if (bad < -1) exit(-bad);
  ++*range;
}

OCL_KERNEL void increment(ocl_index i, int *values) { ++values[i]; }
