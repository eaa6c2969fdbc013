/* %f, %e, %g and %a, exactly and with integers alone: a double's whole decimal expansion is computed, then rounded. */
#include "format.h"
#include "rounding.h"

enum { LIMB_DIGITS = 9, LIMB = 1000000000 };

/* The integer in `limbs`, times 10^-places. */
typedef struct {
  int count, places;
  uint32_t limbs[87]; /* the lowest first; a double has at most 767 significant digits */
} Decimal;

static uint32_t power_of_ten(int exponent) { return power_of_five(exponent) << exponent; }

/* Multiplies the limbs from `first` on, and adds the carry there. */
static NOINLINE void multiply_add(Decimal *x, int first, uint32_t factor, uint64_t carry) {
  for (int i = first; i < x->count || carry; i++, carry /= LIMB) {
    if (i < x->count)
      carry += (uint64_t)x->limbs[i] * factor;
    else
      x->count = i + 1;
    x->limbs[i] = carry % LIMB;
  }
}

static void expand(Decimal *x, uint64_t mantissa, int exponent) {
  x->count = x->places = 0;
  if (!mantissa) return;
  int zeros = __builtin_ctzl(mantissa);
  multiply_add(x, 0, 1, mantissa >> zeros);
  exponent += zeros;
  for (int twos = exponent; twos > 0; twos -= 31) multiply_add(x, 0, 1U << (twos < 31 ? twos : 31), 0);
  for (int fives = -exponent; fives > 0; fives -= MAX_FIVES) multiply_add(x, 0, power_of_five(fives), 0);
  if (exponent < 0) x->places = -exponent;
}

/* The digit worth 10^power. */
static NOINLINE unsigned digit_at(const Decimal *x, long power) {
  uint64_t index = power + x->places;
  if (index >= (unsigned)x->count * LIMB_DIGITS) return 0;
  return x->limbs[(unsigned)index / LIMB_DIGITS] / power_of_ten((unsigned)index % LIMB_DIGITS) % 10;
}

/* The power of the first digit; 0 for zero. */
static NOINLINE int leading_power(const Decimal *x) {
  if (!x->count) return 0;
  int power = (x->count - 1) * LIMB_DIGITS - x->places;
  for (uint32_t top = x->limbs[x->count - 1]; top >= 10; top /= 10) power++;
  return power;
}

/* Makes the digits from 10^power up those of the nearest multiple, ties to even. Lower ones become meaningless. */
static void round_at(Decimal *x, long power) {
  unsigned next = digit_at(x, power - 1);
  if (next < 5) return;
  int index = power - 1 + x->places, limb = index / LIMB_DIGITS;
  bool up = next > 5 || digit_at(x, power) % 2 || x->limbs[limb] % power_of_ten(index % LIMB_DIGITS);
  for (int i = 0; i < limb && !up; i++) up = x->limbs[i];
  if (up) multiply_add(x, limb, 1, 5UL * power_of_ten(index % LIMB_DIGITS));
}

/* The suffix of %e or %a, the first character in the low byte. */
static uint64_t exponent_suffix(char mark, int exponent, int least_digits) {
  uint64_t text = 0;
  for (int rest = exponent < 0 ? -exponent : exponent; least_digits-- > 0 || rest; rest /= 10)
    text = text << 8 | ('0' + rest % 10);
  return text << 16 | (exponent < 0 ? '-' : '+') << 8 | mark;
}

static int packed_length(uint64_t text) { return text ? 8 - __builtin_clzl(text) / 8 : 0; }

static NOINLINE void close_field(Sink *sink, uint64_t suffix, long trailing) {
  for (; suffix; suffix >>= 8) put(sink, suffix);
  __oclkit_put(sink, ' ', trailing);
}

static void format_decimal(Sink *sink, const Conversion *c, bool negative, uint64_t mantissa, int exponent) {
  Decimal x;
  expand(&x, mantissa, exponent);
  char style = c->letter | 32;
  long precision = c->precision < 0 ? 6 : c->precision;
  if (style == 'g' && precision) precision--;
  round_at(&x, (style == 'f' ? 0 : leading_power(&x)) - precision);

  int leading = leading_power(&x);
  bool scientific = style == 'e' || (style == 'g' && (leading < -4 || leading > precision));
  long units = scientific ? leading : 0, first = leading > units ? leading : units,
       last = (style == 'f' ? 0 : leading) - precision;
  if (style == 'g' && !has_flag(c, '#'))
    while (last < units && !digit_at(&x, last)) last++;

  bool point = last < units || has_flag(c, '#');
  uint64_t suffix = scientific ? exponent_suffix(cased(c, 'e'), leading, 2) : 0;
  long trailing =
      __oclkit_open_field(sink, c, with_sign(c, negative, 0), first - last + 1 + point + packed_length(suffix));
  for (long power = first; power >= last; power--) {
    put(sink, '0' + digit_at(&x, power));
    if (power == units && point) put(sink, '.');
  }
  close_field(sink, suffix, trailing);
}

static void format_hexadecimal(Sink *sink, const Conversion *c, bool negative, uint64_t mantissa, int exponent) {
  enum { DIGITS = 13 };
  long precision = c->precision >= 0 ? c->precision : DIGITS - __builtin_ctzl(mantissa | 1UL << 52) / 4;
  uint64_t suffix = exponent_suffix(cased(c, 'p'), mantissa ? exponent + 52 : 0, 1);
  if (precision < DIGITS) {
    Binary rounded = drop_bits((Binary){mantissa, 0, false}, 4 * (DIGITS - precision));
    mantissa = rounded.mantissa << rounded.exponent;
  }
  bool point = precision || has_flag(c, '#');
  long trailing = __oclkit_open_field(sink, c, with_sign(c, negative, '0' | cased(c, 'x') << 8),
                                      1 + point + precision + packed_length(suffix));
  for (long i = 0; i <= precision; i++) {
    put(sink, digit_character(c, i <= DIGITS ? mantissa >> 4 * (DIGITS - i) & 15 : 0));
    if (!i && point) put(sink, '.');
  }
  close_field(sink, suffix, trailing);
}

NOINLINE void __oclkit_format_double(Sink *sink, const Conversion *c, uint64_t bits) {
  bool negative = bits >> 63;
  int field = bits >> 52 & 0x7ff, exponent = (field ? field : 1) - 1075;
  uint64_t fraction = bits % (1UL << 52), mantissa = fraction | (uint64_t)(field != 0) << 52;
  if (field == 0x7ff) {
    Conversion spaced = *c;
    spaced.flags &= ~FLAG('0');
    uint32_t word = fraction ? 'N' | 'A' << 8 | 'N' << 16 : 'I' | 'N' << 8 | 'F' << 16;
    close_field(sink, word | (c->letter & 32) * 0x010101,
                __oclkit_open_field(sink, &spaced, with_sign(c, negative, 0), 3));
  } else if ((c->letter | 32) == 'a') {
    format_hexadecimal(sink, c, negative, mantissa, exponent);
  } else {
    format_decimal(sink, c, negative, mantissa, exponent);
  }
}
