#ifndef _MATH_H
#define _MATH_H 1

#include <features.h>

typedef float float_t;
typedef double double_t;

#define HUGE_VAL (__builtin_huge_val())
#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VALL (__builtin_huge_vall())
#undef INFINITY
#define INFINITY (__builtin_inff())
#undef NAN
#define NAN (__builtin_nanf(""))
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define FP_ILOGB0 (-2147483647 - 1)
#define FP_ILOGBNAN (-2147483647 - 1)
#define math_errhandling 0

#define fpclassify(x) __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf_sign(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)

#define __OCLKIT_MATH(T, S)                                                                                            \
  T acos##S(T), acosh##S(T), asin##S(T), asinh##S(T), atan##S(T), atanh##S(T), cbrt##S(T), ceil##S(T), cos##S(T),      \
      cosh##S(T), erf##S(T), erfc##S(T), exp##S(T), exp2##S(T), expm1##S(T), fabs##S(T), floor##S(T), lgamma##S(T),    \
      log##S(T), log10##S(T), log1p##S(T), log2##S(T), logb##S(T), nearbyint##S(T), rint##S(T), round##S(T),           \
      sin##S(T), sinh##S(T), sqrt##S(T), tan##S(T), tanh##S(T), tgamma##S(T), trunc##S(T);                             \
  T atan2##S(T, T), copysign##S(T, T), fdim##S(T, T), fmax##S(T, T), fmin##S(T, T), fmod##S(T, T), hypot##S(T, T),     \
      nextafter##S(T, T), pow##S(T, T), remainder##S(T, T);                                                            \
  T fma##S(T, T, T), frexp##S(T, int *), ldexp##S(T, int), modf##S(T, T *), nan##S(const char *),                      \
      nexttoward##S(T, long double), remquo##S(T, T, int *), scalbln##S(T, long), scalbn##S(T, int);                   \
  int ilogb##S(T);                                                                                                     \
  long lrint##S(T), lround##S(T);                                                                                      \
  long long llrint##S(T), llround##S(T);
__OCLKIT_MATH(float, f)
__OCLKIT_MATH(double, )
__OCLKIT_MATH(long double, l)
#undef __OCLKIT_MATH

#if defined __USE_MISC || defined __USE_XOPEN
#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
extern int signgam;
double j0(double), j1(double), jn(int, double), y0(double), y1(double), yn(int, double);
#endif
#ifdef __USE_XOPEN
#define MAXFLOAT __FLT_MAX__
#endif
#ifdef __USE_MISC
int finite(double), finitef(float), isnanf(float), isinff(float);
double lgamma_r(double, int *), drem(double, double);
float lgammaf_r(float, int *), dremf(float, float);
float j0f(float), j1f(float), jnf(int, float), y0f(float), y1f(float), ynf(int, float);
#endif
#if defined __USE_GNU || __STDC_VERSION__ > 201710L
double exp10(double), roundeven(double);
float exp10f(float), roundevenf(float);
long double exp10l(long double);
#endif
#ifdef __USE_GNU
#define M_Ef ((float)M_E)
#define M_LN2f ((float)M_LN2)
#define M_PIf ((float)M_PI)
#define M_PI_2f ((float)M_PI_2)
#define M_PI_4f ((float)M_PI_4)
#define M_SQRT2f ((float)M_SQRT2)
#define M_PIl 3.141592653589793238462643383279502884L
void sincos(double, double *, double *), sincosf(float, float *, float *);
void sincosl(long double, long double *, long double *);
#endif

#endif
