/* The stored address may be that of x, so such a launch must not take x for restrict. */
#include <oclkit/kernel.h>

static int *kept;

OCL_KERNEL void keep_or_use(ocl_index i, int keeps, int *x, int *seen) {
  if (keeps) {
    if (i == 0) kept = x;
    return;
  }
  x[i] = 1;
  kept[i] += 10;
  seen[i] = x[i];
}
