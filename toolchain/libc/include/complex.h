#ifndef _COMPLEX_H
#define _COMPLEX_H 1

#include <features.h>

#define complex _Complex
#define _Complex_I (__extension__ 1.0iF)
#define I _Complex_I
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))

#define __OCLKIT_COMPLEX(T, C, S)                                                                                      \
  T cabs##S(C), carg##S(C), cimag##S(C), creal##S(C);                                                                  \
  C cacos##S(C), cacosh##S(C), casin##S(C), casinh##S(C), catan##S(C), catanh##S(C), ccos##S(C), ccosh##S(C),          \
      cexp##S(C), clog##S(C), conj##S(C), cpow##S(C, C), cproj##S(C), csin##S(C), csinh##S(C), csqrt##S(C),            \
      ctan##S(C), ctanh##S(C);
__OCLKIT_COMPLEX(float, float _Complex, f)
__OCLKIT_COMPLEX(double, double _Complex, )
__OCLKIT_COMPLEX(long double, long double _Complex, l)
#undef __OCLKIT_COMPLEX

#endif
