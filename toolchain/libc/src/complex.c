/* The functions of <complex.h>. */
#include "libc.h"
#include <complex.h>
#include <math.h>

#define COMPLEX REAL _Complex
#define MAKE(x, y) __builtin_complex((REAL)(x), (REAL)(y))

#define GENERIC "complex_generic.h"
#include "real.h"
