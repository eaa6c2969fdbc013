/* Correctly rounded floating-point numbers from text, by exact integer arithmetic. */
#include "rounding.h"
#include <errno.h>
#include <stdlib.h>

/* No halfway point between doubles has more significant digits, so later ones only break ties. */
enum { MAX_DIGITS = 770 };

typedef struct {
  int count;
  uint32_t limbs[92]; /* the lowest first; enough for MAX_DIGITS, and for 5^1100 with 128 bits to spare */
} Big;

static NOINLINE void multiply_add(Big *x, uint32_t factor, uint64_t carry) {
  for (int i = 0; i < x->count; i++, carry >>= 32) x->limbs[i] = carry += (uint64_t)x->limbs[i] * factor;
  if (carry) x->limbs[x->count++] = carry;
}

/* Returns whether there was a remainder. */
static NOINLINE bool divide(Big *x, uint32_t divisor) {
  uint64_t rest = 0;
  for (int i = x->count; i--; rest %= divisor) {
    rest = rest << 32 | x->limbs[i];
    x->limbs[i] = rest / divisor;
  }
  x->count -= !x->limbs[x->count - 1];
  return rest;
}

/* x * 10^tens, for x > 0. */
static Binary scale(Big *x, int tens, bool inexact) {
  Binary result = {0, tens, inexact};
  for (int fives = tens; fives > 0; fives -= MAX_FIVES) multiply_add(x, power_of_five(fives), 0);
  /* Widen so that the quotient keeps over 64 bits: a five takes less than 7/3 bits. */
  int widening = (tens < 0 ? -tens * 7 / 3 / 32 : 0) + 4 - x->count;
  if (widening > 0) {
    x->count += widening;
    for (int i = x->count; i--;) x->limbs[i] = i < widening ? 0 : x->limbs[i - widening];
    result.exponent -= 32 * widening;
  }
  for (int fives = -tens; fives > 0; fives -= MAX_FIVES) result.inexact |= divide(x, power_of_five(fives));
  int low = x->count - 3, spare = __builtin_clz(x->limbs[low + 2]);
  uint64_t third = (uint64_t)x->limbs[low] << spare;
  result.mantissa = ((uint64_t)x->limbs[low + 2] << 32 | x->limbs[low + 1]) << spare | third >> 32;
  result.exponent += 32 * (low + 1) - spare;
  result.inexact |= (uint32_t)third != 0;
  while (low--) result.inexact |= x->limbs[low] != 0;
  return result;
}

static bool skip_word(const char **text, const char *word) {
  const char *next = *text;
  while (*word)
    if (lower_case(*next++) != *word++) return false;
  *text = next;
  return true;
}

static bool starts_number(const char *text, unsigned base) { return digit_value(text[*text == '.']) < base; }

static int read_exponent(const char **text, char mark) {
  if (lower_case(**text) != mark) return 0;
  const char *next = *text + 1;
  bool negative = *next == '-';
  next += negative || *next == '+';
  int value = 0;
  for (; is_digit(*next); *text = ++next)
    if (value < 100000000) value = value * 10 + *next - '0';
  return negative ? -value : value;
}

static Binary read_number(const char **text, unsigned base) {
  Big big;
  big.count = 0;
  int digits = 0, places = 0;
  bool fraction = false, inexact = false;
  for (;; ++*text) {
    unsigned digit = digit_value(**text);
    if (**text == '.' && !fraction) {
      fraction = true;
    } else if (digit >= base) {
      break;
    } else if (digits < (base == 16 ? 16 : MAX_DIGITS)) {
      multiply_add(&big, base, digit);
      digits += big.count > 0;
      places -= fraction;
    } else {
      inexact |= digit != 0;
      places += !fraction;
    }
  }
  int exponent = read_exponent(text, base == 16 ? 'p' : 'e');
  if (!digits) return (Binary){0};
  if (base == 16)
    return (Binary){big.limbs[0] | (big.count > 1 ? (uint64_t)big.limbs[1] << 32 : 0), exponent + 4 * places, inexact};
  int magnitude = digits + places + exponent;
  if (magnitude > 310 || magnitude < -325) return (Binary){1, magnitude > 0 ? 2000 : -2000, true};
  return scale(&big, places + exponent, inexact);
}

/* The optional "(chars)" after "nan". */
static uint64_t read_payload(const char **text) {
  if (**text != '(') return 0;
  const char *first = *text + 1, *last = first;
  while (digit_value(*last) < 36 || *last == '_') last++;
  if (*last != ')') return 0;
  *text = last + 1;
  char *end;
  uint64_t payload = strtoull(first, &end, 0);
  return end == last ? payload : 0;
}

NOINLINE uint64_t __oclkit_parse_float(const char *start, char **end, int precision) {
  const char *text = start;
  while (is_space(*text)) text++;
  uint64_t sign = 1UL << (precision == 24 ? 31 : 63), quiet = 1UL << (precision - 2), infinity = sign - 2 * quiet;
  uint64_t bits = *text == '-' ? sign : 0;
  text += *text == '-' || *text == '+';
  if (starts_number(text, 10)) {
    bool hexadecimal = *text == '0' && lower_case(text[1]) == 'x' && starts_number(text + 2, 16), out_of_range = false;
    text += 2 * hexadecimal;
    bits |= encode(read_number(&text, hexadecimal ? 16 : 10), precision, &out_of_range);
    if (out_of_range) errno = ERANGE;
  } else if (skip_word(&text, "inf")) {
    skip_word(&text, "inity");
    bits |= infinity;
  } else if (skip_word(&text, "nan")) {
    bits |= infinity | quiet | read_payload(&text) % quiet;
  } else {
    text = start;
    bits = 0;
  }
  if (end) *end = (char *)text;
  return bits;
}

float strtof(const char *text, char **end) { return float_from_bits(__oclkit_parse_float(text, end, 24)); }
double strtod(const char *text, char **end) { return double_from_bits(__oclkit_parse_float(text, end, 53)); }
double atof(const char *text) { return double_from_bits(__oclkit_parse_float(text, NULL, 53)); }
