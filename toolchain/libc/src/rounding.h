/* Rounding to a binary floating-point format with integers alone. */
#ifndef OCLKIT_ROUNDING_H
#define OCLKIT_ROUNDING_H

#include "libc.h"

/* mantissa * 2^exponent, and a little more if `inexact`. */
typedef struct {
  uint64_t mantissa;
  int exponent;
  bool inexact;
} Binary;

/* The same number with bit 63 of its mantissa, which must not be zero, set. */
static inline Binary normalised(Binary x) {
  int shift = __builtin_clzl(x.mantissa);
  return (Binary){x.mantissa << shift, x.exponent - shift, x.inexact};
}

/* Drops at least one low bit, to nearest and ties to even. */
static inline Binary drop_bits(Binary x, int count) {
  if (count > 64) return (Binary){0, x.exponent + count, true};
  uint64_t kept = x.mantissa >> 1 >> (count - 1), dropped = x.mantissa << (64 - count), half = 1UL << 63;
  kept += dropped > half || (dropped == half && (x.inexact || kept & 1));
  return (Binary){kept, x.exponent + count, x.inexact || dropped};
}

/* The bits of the nearest float (precision 24) or double (53). */
static inline uint64_t encode(Binary x, int precision, bool *out_of_range) {
  if (!x.mantissa) return 0;
  int bias = precision == 24 ? 127 : 1023;
  uint64_t infinity = (uint64_t)(2 * bias + 1) << (precision - 1);
  x = normalised(x);
  int field = x.exponent + 63 + bias;
  if (field > 2 * bias) return *out_of_range = true, infinity;
  Binary rounded = drop_bits(x, 64 - precision + (field < 1 ? 1 - field : 0));
  /* The mantissa's leading bit, and a carry out of it, add themselves to the exponent field. */
  uint64_t bits = rounded.mantissa + (field < 1 ? 0 : (uint64_t)(field - 1) << (precision - 1));
  bool tiny = field + (int)(drop_bits(x, 64 - precision).mantissa >> precision) < 1;
  if (bits == infinity || (tiny && rounded.inexact)) *out_of_range = true;
  return bits;
}

/* 5^13 is the largest power that fits 32 bits. */
enum { MAX_FIVES = 13 };

static inline uint32_t power_of_five(int exponent) {
  static const uint32_t powers[] = {1,     5,      25,      125,     625,      3125,      15625,
                                    78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125};
  return powers[exponent < MAX_FIVES ? exponent : MAX_FIVES];
}

#endif
