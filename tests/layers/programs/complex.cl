#include "cl_complex.h.cl"
#include "lib_complex.h.cl"

#if defined(DOUBLE_SUPPORT_AVAILABLE) != (TEST_DOUBLE_SUPPORT + 0)
#error "the precision is not the one that was asked for"
#endif

__kernel void evaluate(__global const float2 *points, __global const int *count, __global double2 *out) {
  const int i = get_global_id(0);
  if (i >= *count) return;
  const cl_complex z = (cl_complex)(points[i].x, points[i].y), w = (cl_complex)(1.5F, -2), one = (cl_complex)(1, 0);
  const TYPE huge = 0x1p100F;
  cl_complex zeros[3] = {z, z, z};
  cl_bzero(zeros, 2);
  const cl_complex results[] = {(cl_complex)(cl_creal(z), cl_cimag(z)),
                                one * cl_cmod(z),
                                one * cl_carg(z),
                                one * cl_cdot(z, w),
                                cl_cadd(z, w),
                                cl_cmult(z, w),
                                cl_cdiv(z, w),
                                cl_cpow(z, 5),
                                cl_cpow(z, -2),
                                cl_cpow(z, 0),
                                cl_csqrt(z),
                                cl_cexp(z),
                                cl_clog(z),
                                one * cl_cmodsqr(z),
                                I_cl * Pi_cl + one * E_cl,
                                cl_cdiv(z * huge, w * huge),
                                cl_csqrt(zeros[0]) + cl_carg(zeros[1]) + (zeros[2] - z)};
  for (int k = 0; k < 17; ++k) out[17 * i + k] = convert_double2(results[k]);
}
