/* Includes the file that GENERIC names twice, for float and for double. Such a file is written in terms of:
   REAL and BITS, the type and an unsigned integer of its size; F(name), which adds the suffix to a function's name;
   and LIMIT(name), a constant of <float.h>. */
#include "libc.h"
#include <float.h>

#define REAL float
#define BITS uint32_t
#define F(name) name##f
#define LIMIT(name) FLT_##name
#include GENERIC
#undef REAL
#undef BITS
#undef F
#undef LIMIT

#define REAL double
#define BITS uint64_t
#define F(name) name
#define LIMIT(name) DBL_##name
#include GENERIC
