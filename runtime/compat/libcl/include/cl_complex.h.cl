/* Complex arithmetic for OpenCL C. For double precision, define TEST_DOUBLE_SUPPORT as non-zero first. */
#ifndef CL_COMPLEX_H_CL
#define CL_COMPLEX_H_CL

#if defined(TEST_DOUBLE_SUPPORT) && (TEST_DOUBLE_SUPPORT + 0)
#if defined(cl_khr_fp64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define DOUBLE_SUPPORT_AVAILABLE
#elif defined(cl_amd_fp64)
#pragma OPENCL EXTENSION cl_amd_fp64 : enable
#define DOUBLE_SUPPORT_AVAILABLE
#endif
#endif

#ifdef DOUBLE_SUPPORT_AVAILABLE
typedef double TYPE;
typedef double2 cl_complex;
#define Pi_cl 3.14159265358979323846
#define E_cl 2.71828182845904523536
#else
typedef float TYPE;
typedef float2 cl_complex;
#define Pi_cl 3.14159265358979323846f
#define E_cl 2.71828182845904523536f
#endif

#if __OPENCL_C_VERSION__ >= 120
#define LIBCL_FUNCTION static inline
#else
#define LIBCL_FUNCTION
#endif

#define I_cl ((cl_complex)(0, 1))

LIBCL_FUNCTION TYPE cl_creal(cl_complex z) { return z.x; }
LIBCL_FUNCTION TYPE cl_cimag(cl_complex z) { return z.y; }
LIBCL_FUNCTION TYPE cl_cmod(cl_complex z) { return hypot(z.x, z.y); }
LIBCL_FUNCTION TYPE cl_cmodsqr(cl_complex z) { return z.x * z.x + z.y * z.y; }
LIBCL_FUNCTION TYPE cl_cdot(cl_complex a, cl_complex b) { return a.x * b.x + a.y * b.y; }

/* In (-pi, pi], whatever the sign of a zero part. */
LIBCL_FUNCTION TYPE cl_carg(cl_complex z) {
  if (z.y == 0) return z.x < 0 ? Pi_cl : 0;
  return atan2(z.y, z.x);
}

LIBCL_FUNCTION cl_complex cl_cadd(cl_complex a, cl_complex b) { return a + b; }

LIBCL_FUNCTION cl_complex cl_cmult(cl_complex a, cl_complex b) {
  return (cl_complex)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* The divisor is scaled by a power of two, so that its squared modulus neither overflows nor vanishes. */
LIBCL_FUNCTION cl_complex cl_cdiv(cl_complex a, cl_complex b) {
  int exponent = 0;
  frexp(fmax(fabs(b.x), fabs(b.y)), &exponent);
  const cl_complex c = (cl_complex)(ldexp(b.x, -exponent), -ldexp(b.y, -exponent));
  const cl_complex quotient = cl_cmult(a, c) / cl_cmodsqr(c);
  return (cl_complex)(ldexp(quotient.x, -exponent), ldexp(quotient.y, -exponent));
}

LIBCL_FUNCTION cl_complex cl_cpow(cl_complex base, int exponent) {
  cl_complex power = (cl_complex)(1, 0);
  if (exponent < 0) base = cl_cdiv(power, base);
  for (uint rest = exponent < 0 ? -(uint)exponent : (uint)exponent; rest != 0; rest /= 2) {
    if (rest % 2 != 0) power = cl_cmult(power, base);
    base = cl_cmult(base, base);
  }
  return power;
}

/* The larger part comes from a sum and the other from a quotient, so nothing cancels. */
LIBCL_FUNCTION cl_complex cl_csqrt(cl_complex z) {
  const TYPE larger = sqrt(cl_cmod(z) / 2 + fabs(z.x) / 2);
  if (larger == 0) return (cl_complex)(0, 0);
  if (z.x >= 0) return (cl_complex)(larger, z.y / (2 * larger));
  return (cl_complex)(fabs(z.y) / (2 * larger), z.y < 0 ? -larger : larger);
}

LIBCL_FUNCTION cl_complex cl_cexp(cl_complex z) {
  const TYPE modulus = exp(z.x);
  return (cl_complex)(modulus * cos(z.y), z.y == 0 ? z.y : modulus * sin(z.y));
}

LIBCL_FUNCTION cl_complex cl_clog(cl_complex z) { return (cl_complex)(log(cl_cmod(z)), cl_carg(z)); }

LIBCL_FUNCTION void cl_bzero(cl_complex *s, unsigned int n) {
  for (unsigned int i = 0; i < n; ++i) s[i] = (cl_complex)(0, 0);
}

#endif
