#include <oclkit/kernel.h>

namespace physics {
template <class T> OCL_KERNEL void scale(ocl_index i, T by, T *x) { x[i] *= by; }
template void scale(ocl_index, float, float *);
template void scale(ocl_index, double, double *);
} // namespace physics

OCL_KERNEL void put(int value, double *out) { *out = value + 100; }
OCL_KERNEL void put(double value, double *out) { *out = value; }
