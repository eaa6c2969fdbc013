/* Floating sums that many work-items add to at once, and whose result does not depend on their order.

   The binary places of a floating type are cut into digits, numbered from 1. An accumulator has a word for each of a
   few digits: those that end at the highest digit of any term. Each word holds the number of its digit, and the exact
   sum of that digit over all terms. A word that a higher digit takes over starts again, so in the end it is as if the
   lower digits of every term had been dropped from the start. At least 67 bits of the largest double are kept, and 45
   of the largest float. An accumulator starts as zeros. */
#include "libc.h"
#include <math.h>

enum { DIGIT_BITS = 22, SUM_BITS = 57, FLOAT_WORDS = 3, DOUBLE_WORDS = 4 };
/* In place of a digit's number. Word 0 has it after a positive infinity, word 1 after a negative one, both after NaN.
 */
enum { INFINITE = 127 };
#define BIAS (UINT64_C(1) << (SUM_BITS - 1))
#define INLINE static inline __attribute__((always_inline))

INLINE unsigned place_in(uint64_t word) { return (unsigned)(word >> SUM_BITS); }
INLINE int64_t sum_in(uint64_t word) { return (int64_t)((word & (2 * BIAS - 1)) - BIAS); }

/* Only a change of digit needs compare-and-swap, which would take for ever where many work-items meet. */
INLINE void deposit(uint64_t *word, unsigned place, int64_t digit) {
  const uint64_t fresh = (uint64_t)place << SUM_BITS | BIAS;
  uint64_t seen = __atomic_load_n(word, __ATOMIC_RELAXED);
  while (place_in(seen) < place)
    if (__atomic_compare_exchange_n(word, &seen, fresh, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) break;
  if (place_in(seen) > place) return;
  /* If a higher digit has come in between, take the addition back. The same can happen to that subtraction. */
  while (place_in(seen = __atomic_fetch_add(word, (uint64_t)digit, __ATOMIC_RELAXED)) != place) {
    place = place_in(seen);
    digit = -digit;
  }
  if ((uint64_t)sum_in(seen) + BIAS / 2 >= BIAS)
    __oclkit_fail_with(OCLKIT_FAULT_TRAP, "one element of a floating sum got more than 2^33 terms in a launch; divide "
                                          "the range among several launches");
}

INLINE void accumulate(uint64_t *words, unsigned count, uint64_t bits, unsigned fraction_bits, unsigned exponent_bits) {
  const unsigned highest = (1U << exponent_bits) - 1, exponent = (unsigned)(bits >> fraction_bits) & highest;
  const bool negative = bits >> (fraction_bits + exponent_bits);
  uint64_t rest = bits & ((UINT64_C(1) << fraction_bits) - 1);
  if (exponent == highest) {
    for (unsigned sign = 0; sign < 2; ++sign)
      if (rest != 0 || sign == negative) deposit(words + sign, INFINITE, 0);
    return;
  }
  if (exponent != 0) rest |= UINT64_C(1) << fraction_bits;
  const unsigned lowest = exponent - (exponent != 0);
  for (unsigned place = lowest / DIGIT_BITS + 1, shift = lowest % DIGIT_BITS; rest != 0; ++place, shift = 0) {
    const int64_t digit = (int64_t)(rest << shift & ((1U << DIGIT_BITS) - 1));
    if (digit != 0) deposit(words + place % count, place, negative ? -digit : digit);
    rest >>= DIGIT_BITS - shift;
  }
}

/* The sum is the result times 2^*scale times the type's smallest number. */
INLINE __int128 total(const uint64_t *words, int count, int *scale) {
  int top = count;
  for (int i = 0; i < count; ++i)
    if ((int)place_in(words[i]) > top) top = (int)place_in(words[i]);
  unsigned __int128 sum = 0;
  for (int i = 0; i < count; ++i) {
    const uint64_t word = words[(top - i) % count];
    sum = (sum << DIGIT_BITS) + (unsigned __int128)((int)place_in(word) == top - i ? sum_in(word) : 0);
  }
  *scale = (top - count) * DIGIT_BITS;
  return (__int128)sum;
}

/* 0 if all terms were finite. */
INLINE float infinite_part(const uint64_t *words) {
  const bool above = place_in(words[0]) == INFINITE, below = place_in(words[1]) == INFINITE;
  return above && below ? NAN : above ? INFINITY : below ? -INFINITY : 0;
}

void __oclkit_accumulate_float(uint64_t *words, float term) { accumulate(words, FLOAT_WORDS, float_bits(term), 23, 8); }
void __oclkit_accumulate_double(uint64_t *words, double term) {
  accumulate(words, DOUBLE_WORDS, double_bits(term), 52, 11);
}

float __oclkit_accumulated_float(const uint64_t *words) {
  if (infinite_part(words) != 0) return infinite_part(words);
  int scale = 0;
  const float sum = (float)total(words, FLOAT_WORDS, &scale);
  return ldexpf(sum, scale - 149);
}

double __oclkit_accumulated_double(const uint64_t *words) {
  if (infinite_part(words) != 0) return infinite_part(words);
  int scale = 0;
  const double sum = (double)total(words, DOUBLE_WORDS, &scale);
  return ldexp(sum, scale - 1074);
}
