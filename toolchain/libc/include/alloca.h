#ifndef _ALLOCA_H
#define _ALLOCA_H 1

#include <features.h>
#include <oclkit/types.h>

#undef alloca
#define alloca(size) __builtin_alloca(size)

#endif
