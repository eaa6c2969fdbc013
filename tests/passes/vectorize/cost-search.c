// A search is mostly gathers, but its scalar loop would wait for each load. It takes four registers of lanes.
// RUN: oclcc --emit=llvm -fopt-info-vec %s
// CONTROL: oclcc --emit=llvm -fopt-info-vec -DPLACE=i %s
#include <oclkit/kernel.h>

#ifndef PLACE
#define PLACE low
#endif

// CHECK: 'search' is vectorised for AVX2: 32 indices
// CHECK: 'search' is vectorised for AVX-512: 64 indices
OCL_KERNEL void search(ocl_index i, int n, const float *knots, const float *x, float *y) {
  int low = 0;
  for (; n > 1; n -= n / 2) low += knots[PLACE + n / 2] <= x[i] ? n / 2 : 0;
  y[i] = knots[low];
}
