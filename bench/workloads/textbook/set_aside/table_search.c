/* Linear interpolation in a table whose knots rise in uneven steps. */
#include <oclkit/kernel.h>

OCL_KERNEL void table_search(ocl_index i, int size, const float *knots, const float *values, const float *x, float *y) {
  int low = 0, high = size - 1;
  while (high - low > 1) {
    int middle = (low + high) / 2;
    if (knots[middle] > x[i])
      high = middle;
    else
      low = middle;
  }
  float t = (x[i] - knots[low]) / (knots[high] - knots[low]);
  y[i] = values[low] + t * (values[high] - values[low]);
}
