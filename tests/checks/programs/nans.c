#include <math.h>
#include <oclkit/kernel.h>

OCL_KERNEL void extremes(ocl_index i, const float *x, OCL_MIN float *by_fmin, OCL_MAX float by_fmax[2],
                         OCL_MIN float *by_less, OCL_MAX float *by_greater, OCL_MAX float *or_nan,
                         OCL_MAX float *marked, OCL_MAX float *sticky) {
  *by_fmin = fminf(*by_fmin, x[i]);
  by_fmax[i % 2] = fmaxf(x[i], by_fmax[i % 2]);
  if (x[i] < *by_less) *by_less = x[i];
  *by_greater = x[i] > *by_greater ? x[i] : *by_greater;
  if (x[i] > *or_nan || isnan(x[i])) *or_nan = x[i];
  *marked = isnan(*marked) || isnan(x[i]) ? NAN : fmaxf(*marked, x[i]);
  *sticky = *sticky >= x[i] || isnan(*sticky) ? *sticky : x[i];
}
