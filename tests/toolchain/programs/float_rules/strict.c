#include "shared.h"

#include <oclkit/kernel.h>

int strict_is_nan(float x) { return x != x; }

/* x is {NaN, 1, 1e20, a denormal, 1 + 2^-12, 1 + 2^-11, 3}. */
void strict_all(const float *x, float *y) {
  y[0] = strict_is_nan(x[0]);
  y[1] = shared_lost(x[1], x[2]);
  y[2] = x[3] * 2;
  y[3] = x[4] * x[4] - x[5];
  y[4] = x[6] * 0.1 - x[6] * 0.1f;
}

OCL_KERNEL void strict_entry(const float *x, float *y) { strict_all(x, y); }
