/* The functions that clang calls for complex * and /. They give the same bits as gcc 12's. */
#include "rounding.h"
#include <math.h>

#define GENERIC "complex_arithmetic_generic.h"
#include "real.h"

float _Complex __mulsc3(float a, float b, float c, float d) { return multiplyf(a, b, c, d); }
double _Complex __muldc3(double a, double b, double c, double d) { return multiply(a, b, c, d); }

/* Smith's method, with operands scaled away from overflow and underflow. */
NOINLINE double _Complex __divdc3(double a, double b, double c, double d) {
  bool tall = fabs(c) < fabs(d);
  double larger = fabs(tall ? d : c), big = DBL_MAX / 2, moderate = big * DBL_EPSILON, scale = larger >= big ? 0.5 : 1;
  bool tiny_part = (fabs(a) < DBL_MIN && fabs(b) < moderate) || (fabs(b) < DBL_MIN && fabs(a) < moderate);
  if (larger < DBL_EPSILON || (tiny_part && larger < moderate)) scale = 1 / DBL_EPSILON;
  a *= scale, b *= scale, c *= scale, d *= scale;

  double minor = tall ? c : d, major = tall ? d : c, ratio = minor / major, denominator = minor * ratio + major;
  bool underflowed = !(fabs(ratio) > DBL_MIN);
  double a_ratio = underflowed ? minor * (a / major) : a * ratio,
         b_ratio = underflowed ? minor * (b / major) : b * ratio;
  double x = tall ? a_ratio + b : b_ratio + a, y = tall ? b_ratio - a : b - a_ratio;
  return mend_quotient(x / denominator, y / denominator, a, b, c, d);
}

/* gcc divides float numbers by the textbook formula in double, which a device may lack. So this is as much of double
   arithmetic as that needs, in integers: no exponent can leave double's range here. */
typedef struct {
  int64_t mantissa; /* zero, or with its magnitude's top bit at bit 61 */
  int exponent;
} Wide;

static Wide round_wide(bool negative, Binary x) {
  if (!x.mantissa) return (Wide){0, -9999};
  x = normalised(drop_bits(normalised(x), 64 - DBL_MANT_DIG));
  int64_t magnitude = x.mantissa >> 2;
  return (Wide){negative ? -magnitude : magnitude, x.exponent + 2};
}

static uint64_t magnitude_of(int64_t x) { return x < 0 ? -x : x; }

static NOINLINE Wide wide_product(float x, float y) {
  int x_exponent, y_exponent;
  int64_t product = (int64_t)(int)(frexpf(x, &x_exponent) * 0x1p24f) * (int)(frexpf(y, &y_exponent) * 0x1p24f);
  return round_wide(product < 0, (Binary){magnitude_of(product), x_exponent + y_exponent - 48, false});
}

/* a * b + c * d */
static NOINLINE Wide wide_dot(float a, float b, float c, float d) {
  Wide p = wide_product(a, b), q = wide_product(c, d);
  Wide high = p.exponent < q.exponent ? q : p, low = p.exponent < q.exponent ? p : q;
  int shift = high.exponent - low.exponent < 62 ? high.exponent - low.exponent : 62;
  int64_t sum = high.mantissa + (low.mantissa >> shift | ((low.mantissa & ((1L << shift) - 1)) != 0));
  return round_wide(sum < 0, (Binary){magnitude_of(sum), high.exponent, false});
}

/* (a * b + c * d) / denominator */
static NOINLINE float wide_quotient(float a, float b, float c, float d, Wide denominator) {
  Wide numerator = wide_dot(a, b, c, d);
  if (!numerator.mantissa) return (a == 0 || b == 0) ? a * b + c * d : 0;
  uint64_t rest = magnitude_of(numerator.mantissa) >> 9, divisor = denominator.mantissa >> 9, quotient = 0;
  for (int step = 0; step < 5; step++, rest %= divisor) {
    rest <<= 11;
    quotient = (quotient << 11) + rest / divisor;
  }
  Binary exact = {quotient, numerator.exponent - denominator.exponent - 55, rest != 0};
  Binary rounded = drop_bits(normalised(exact), 64 - DBL_MANT_DIG);
  rounded.inexact = false;
  bool out_of_range;
  return float_from_bits(encode(rounded, FLT_MANT_DIG, &out_of_range) | (uint32_t)(numerator.mantissa < 0) << 31);
}

/* Stands for x where only its sign and its class matter. */
static float representative(float x) { return isfinite(x) && x != 0 ? copysignf(1, x) : x; }

NOINLINE float _Complex __divsc3(float a, float b, float c, float d) {
  if (isfinite(a) && isfinite(b) && isfinite(c) && isfinite(d) && (c != 0 || d != 0)) {
    Wide denominator = wide_dot(c, c, d, d);
    return __builtin_complex(wide_quotient(a, c, b, d, denominator), wide_quotient(b, c, -a, d, denominator));
  }
  float p = representative(a), q = representative(b), r = representative(c), s = representative(d);
  float denominator = r * r + s * s;
  return mend_quotientf((p * r + q * s) / denominator, (q * r - p * s) / denominator, a, b, c, d);
}
