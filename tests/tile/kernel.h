/* All kernels here take the same arguments. In gcc's build, AT notes how far into each buffer they reach. */
#include <math.h>

#define PARAMETERS                                                                                                     \
  int w, int h, int n, const float *a, const float *b, const int *c, const double *d, float *p, int *q, double *r

#ifdef REFERENCE
enum { reach_a, reach_b, reach_c, reach_d, reach_p, reach_q, reach_r, reach_count };
long reach[reach_count];
static long note(int buffer, long at) {
  if (at >= reach[buffer]) reach[buffer] = at + 1;
  return at;
}
#define AT(buffer, at) buffer[note(reach_##buffer, at)]
#define KERNEL1(name) void k1_##name(long x, long y, long z, PARAMETERS)
#define KERNEL2(name) void k2_##name(long x, long y, long z, PARAMETERS)
#define KERNEL3(name) void k3_##name(long x, long y, long z, PARAMETERS)
#else
#include <oclkit/kernel.h>
#define AT(buffer, at) buffer[at]
#define KERNEL1(name) OCL_KERNEL void k1_##name(ocl_index x, PARAMETERS)
#define KERNEL2(name) OCL_KERNEL void k2_##name(ocl_index x, ocl_index y, PARAMETERS)
#define KERNEL3(name) OCL_KERNEL void k3_##name(ocl_index x, ocl_index y, ocl_index z, PARAMETERS)
#endif
