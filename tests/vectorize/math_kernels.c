#define _GNU_SOURCE
#include <math.h>
#include <oclkit/kernel.h>

#define KERNELS(name, ...)                                                                                             \
  OCL_KERNEL void double_##name(ocl_index i, const double *a, const double *b, double *r) {                            \
    r[i] = name(__VA_ARGS__);                                                                                          \
  }                                                                                                                    \
  OCL_KERNEL void float_##name(ocl_index i, const float *a, const float *b, float *r) { r[i] = name##f(__VA_ARGS__); }
#define UNARY(name, bound) KERNELS(name, a[i])
#define BINARY(name, bound) KERNELS(name, a[i], b[i])
#include "math_functions.h"
