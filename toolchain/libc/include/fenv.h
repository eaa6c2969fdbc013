#ifndef _FENV_H
#define _FENV_H 1

#include <features.h>

typedef __OCLKIT_BY_HOST(unsigned short, unsigned) fexcept_t;
typedef struct {
  unsigned __words[__OCLKIT_BY_HOST(8, 2)];
} fenv_t;

#define FE_INVALID 1
#define FE_DIVBYZERO __OCLKIT_BY_HOST(4, 2)
#define FE_OVERFLOW __OCLKIT_BY_HOST(8, 4)
#define FE_UNDERFLOW __OCLKIT_BY_HOST(16, 8)
#define FE_INEXACT __OCLKIT_BY_HOST(32, 16)
#define FE_ALL_EXCEPT __OCLKIT_BY_HOST(61, 31)
#define FE_TONEAREST 0
#define FE_DOWNWARD __OCLKIT_BY_HOST(1024, 0x800000)
#define FE_UPWARD __OCLKIT_BY_HOST(2048, 0x400000)
#define FE_TOWARDZERO __OCLKIT_BY_HOST(3072, 0xc00000)
#define FE_DFL_ENV ((const fenv_t *)-1)

int feclearexcept(int), feraiseexcept(int), fetestexcept(int), fegetround(void), fesetround(int);
int fegetexceptflag(fexcept_t *, int), fesetexceptflag(const fexcept_t *, int);
int fegetenv(fenv_t *), feholdexcept(fenv_t *), fesetenv(const fenv_t *), feupdateenv(const fenv_t *);
#ifdef __USE_GNU
int feenableexcept(int), fedisableexcept(int), fegetexcept(void);
#endif

#endif
