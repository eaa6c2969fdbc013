/* See real.h. */

/* Works on the bits, so that subnormal numbers come out right on a device that flushes them. */
REAL F(frexp)(REAL x, int *exponent) {
  union {
    REAL value;
    BITS bits;
  } number = {x};
  const BITS hidden = (BITS)1 << (LIMIT(MANT_DIG) - 1), sign = ~((BITS)-1 >> 1);
  BITS magnitude = number.bits & ~sign;
  int field = magnitude / hidden;
  *exponent = 0;
  if (!magnitude || field == 2 * LIMIT(MAX_EXP) - 1) return x;
  if (!field) {
    int shift = __builtin_clzl(magnitude) - __builtin_clzl(hidden);
    magnitude <<= shift;
    field = 1 - shift;
  }
  *exponent = field - (LIMIT(MAX_EXP) - 2);
  number.bits = (number.bits & sign) | (LIMIT(MAX_EXP) - 2) * hidden | magnitude % hidden;
  return number.value;
}

int F(ilogb)(REAL x) {
  int exponent;
  REAL fraction = F(frexp)(x, &exponent);
  return isnan(x) ? FP_ILOGBNAN : isinf(x) ? INT32_MAX : fraction == 0 ? FP_ILOGB0 : exponent - 1;
}

REAL F(modf)(REAL x, REAL *whole) {
  *whole = F(trunc)(x);
  return F(copysign)(isinf(x) ? 0 : x - *whole, x);
}

/* Gives three bits of the quotient, which is all that C asks. Every subtraction is exact. */
REAL F(remquo)(REAL x, REAL y, int *quotient) {
  REAL divisor = F(fabs)(y), rest = F(fmod)(F(fabs)(x), 8 * divisor);
  int low = 0;
  for (int bit = 4; bit; bit /= 2) {
    if (rest >= bit * divisor) {
      rest -= bit * divisor;
      low += bit;
    }
  }
  if (rest > divisor - rest || (rest == divisor - rest && low % 2)) {
    rest -= divisor;
    low++;
  }
  *quotient = !signbit(x) != !signbit(y) ? -low : low;
  return signbit(x) ? -rest : rest;
}

REAL F(nan)(const char *text) {
  union {
    REAL value;
    BITS bits;
  } number = {NAN};
  if (*text) {
    char *end;
    uint64_t payload = strtoull(text, &end, 0);
    if (!*end) number.bits |= payload % ((BITS)1 << (LIMIT(MANT_DIG) - 2));
  }
  return number.value;
}

void F(sincos)(REAL x, REAL *sine, REAL *cosine) {
  *sine = F(sin)(x);
  *cosine = F(cos)(x);
}

REAL F(scalbn)(REAL x, int exponent) { return F(ldexp)(x, exponent); }
REAL F(scalbln)(REAL x, long exponent) {
  return F(ldexp)(x, exponent > 9999 ? 9999 : exponent < -9999 ? -9999 : exponent);
}
REAL F(nearbyint)(REAL x) { return F(rint)(x); }
REAL F(roundeven)(REAL x) { return F(rint)(x); }
REAL F(drem)(REAL x, REAL y) { return F(remainder)(x, y); }
int F(finite)(REAL x) { return isfinite(x); }

/* What does not fit gives the most negative value, as on x86-64. */
static long F(to_long)(REAL whole) { return F(fabs)(whole) < 0x1p63f ? (long)whole : INT64_MIN; }

long F(lrint)(REAL x) { return F(to_long)(F(rint)(x)); }
long long F(llrint)(REAL x) { return F(to_long)(F(rint)(x)); }
long F(lround)(REAL x) { return F(to_long)(F(round)(x)); }
long long F(llround)(REAL x) { return F(to_long)(F(round)(x)); }

static int F(sign_of_gamma)(REAL x) {
  return signbit(x) && (x == 0 || (x != F(floor)(x) && F(fmod)(F(floor)(x), 2) != 0)) ? -1 : 1;
}
