/* A filter with a finite impulse response. x begins with taps - 1 samples of history. */
#include <oclkit/kernel.h>

OCL_KERNEL void fir(ocl_index i, int taps, const float *h, const float *x, float *y) {
  float sum = 0;
  for (int k = 0; k < taps; k++) sum += h[k] * x[i + taps - 1 - k];
  y[i] = sum;
}
