// A kernel with a loop, or with enough loads of its own, is not coarsened.
// REQUIRES: cuda
// RUN: oclcc -DBODY='y[i] = x[i]' %s -o k.o && strings k.o
// CONTROL: oclcc -DBODY='while (y[i] > x[i]) y[i] /= 3' %s -o k.o && strings k.o
// CONTROL: oclcc -DBODY='y[i] += x[i]' %s -o k.o && strings k.o
#include <oclkit/kernel.h>

// CHECK: "fast_span":4
OCL_KERNEL void kernel(ocl_index i, const double *x, double *y) { BODY; }
