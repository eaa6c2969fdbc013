// A short loop of arithmetic is unrolled eight times although it has two exits. One that stores is not.
// REQUIRES: cuda
// RUN: oclcc --emit=ptx -DALSO= %s
// CONTROL: oclcc --emit=ptx -DALSO='x[step] = z' %s
// CONTROL: oclcc --emit=ptx -DALSO= -O0 %s
#include <oclkit/kernel.h>

// CHECK-COUNT-8: sub.rn.f32
OCL_KERNEL void escape(int limit, float c, float *x, int *steps) {
  float z = *x;
  int step = 0;
  for (; step < limit; step++) {
    float square = z * z;
    if (square > 4) break;
    z = square - c;
    ALSO;
  }
  *steps = step;
}
