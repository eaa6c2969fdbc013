/* Compiled with -ffast-math, and linked first. */
#include "shared.h"

#include <oclkit/kernel.h>

int strict_is_nan(float x);
void strict_all(const float *x, float *y);

OCL_KERNEL void fast_entry(const float *x, float *y) {
  y[5] = shared_lost(x[1], x[6]);
  strict_all(x, y);
  y[0] = strict_is_nan(x[0] * x[6]);
}
