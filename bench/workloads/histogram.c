/* Counts samples from 0 up to 1 in 256 bins. */
#include <oclkit/kernel.h>

OCL_KERNEL void histogram(ocl_index i, const float *samples, OCL_SUM int bins[256]) {
  int bin = (int)(samples[i] * 256);
  if (bin >= 0 && bin < 256) bins[bin]++;
}
