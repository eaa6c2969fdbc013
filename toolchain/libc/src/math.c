/* The part of libm that the device link does not take from the driver. */
#include "libc.h"
#include <math.h>
#include <stdlib.h>

#define GENERIC "math_generic.h"
#include "real.h"

float lgammaf_r(float x, int *sign) { return *sign = sign_of_gammaf(x), lgammaf(x); }
double lgamma_r(double x, int *sign) { return *sign = sign_of_gamma(x), lgamma(x); }
int isnanf(float x) { return isnan(x); }
int isinff(float x) { return isinf(x); }
