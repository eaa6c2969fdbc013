/* lgamma with a signgam for each index. The link gives the user's declarations these names. */
#include "hidden.h"
#include <math.h>

__thread int __oclkit_signgam;

/* The variable's address does not escape, so it vanishes from a module that never reads it. */
#define KEEP_SIGN(type, name)                                                                                          \
  type __oclkit_##name(type x) {                                                                                       \
    int sign;                                                                                                          \
    type result = name##_r(x, &sign);                                                                                  \
    __oclkit_signgam = sign;                                                                                           \
    return result;                                                                                                     \
  }

KEEP_SIGN(double, lgamma)
KEEP_SIGN(float, lgammaf)
