/* Standard C: no address spaces and no work-item calls. Any host compiler can build and test it too. */
#include <oclkit/kernel.h>

OCL_KERNEL void saxpy(ocl_index i, float a, const float *x, float *y) { y[i] += a * x[i]; }
