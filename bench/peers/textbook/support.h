/* What the tuned OpenMP peers share. */
#pragma once

#include "../loops.h"

#include <math.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define UNIFORM

/* The floats in a vector register. */
#ifdef __AVX512F__
enum { lanes = 16 };
#else
enum { lanes = 8 };
#endif

/* A register's worth, which need not be aligned. */
typedef float Floats __attribute__((vector_size(lanes * sizeof(float)), aligned(4), may_alias));

INLINE int least(int a, int b) { return a < b ? a : b; }
INLINE int clamp(int value, int low, int high) { return value < low ? low : least(value, high); }
