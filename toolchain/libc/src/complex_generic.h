/* See real.h. The inverse functions use Kahan's formulas, which respect signed zeros on the branch cuts. */

REAL F(creal)(COMPLEX z) { return __real__ z; }
REAL F(cimag)(COMPLEX z) { return __imag__ z; }
REAL F(cabs)(COMPLEX z) { return F(hypot)(__real__ z, __imag__ z); }
REAL F(carg)(COMPLEX z) { return F(atan2)(__imag__ z, __real__ z); }
COMPLEX F(conj)(COMPLEX z) { return MAKE(__real__ z, -__imag__ z); }

COMPLEX F(cproj)(COMPLEX z) {
  return isinf(__real__ z) || isinf(__imag__ z) ? MAKE(INFINITY, F(copysign)(0, __imag__ z)) : z;
}

static COMPLEX F(times_i)(COMPLEX z) { return MAKE(-__imag__ z, __real__ z); }
static COMPLEX F(over_i)(COMPLEX z) { return MAKE(__imag__ z, -__real__ z); }
static REAL F(larger_part)(COMPLEX z) { return F(fmax)(F(fabs)(__real__ z), F(fabs)(__imag__ z)); }

/* Whether 1 is lost beside z squared. */
static bool F(is_huge)(COMPLEX z) { return F(larger_part)(z) > 1 / LIMIT(EPSILON); }

/* x * y, where a zero prevails over infinity and NaN. */
static REAL F(product)(REAL x, REAL y) { return x == 0 || y == 0 ? F(copysign)(0, x) * F(copysign)(0, y) : x * y; }

/* Above this, exp overflows although its product with a sine may not. */
static REAL F(exp_limit)(void) { return (LIMIT(MAX_EXP) - 1) * (REAL)M_LN2; }

/* factor * exp(x) * (cos y + i sin y) */
static NOINLINE COMPLEX F(polar)(REAL factor, REAL x, REAL y) {
  if (isinf(x) && !isfinite(y)) return x > 0 ? MAKE(x, NAN) : MAKE(0, 0);
  bool split = x > F(exp_limit)();
  REAL first = F(exp)(split ? x / 2 : x), second = split ? first * factor : factor;
  return MAKE(F(cos)(y) * first * second, y == 0 ? y : F(sin)(y) * first * second);
}

COMPLEX F(cexp)(COMPLEX z) { return F(polar)(1, __real__ z, __imag__ z); }

NOINLINE COMPLEX F(clog)(COMPLEX z) {
  REAL x = F(fabs)(__real__ z), y = F(fabs)(__imag__ z), larger = x < y ? y : x, smaller = x < y ? x : y, size;
  if (larger > 0.5f && larger < 2) {
    /* Near the unit circle, |z|^2 - 1 needs the squares' rounding errors. */
    REAL square = larger * larger, other = smaller * smaller;
    REAL errors = F(fma)(larger, larger, -square) + F(fma)(smaller, smaller, -other);
    size = F(log1p)(square - 1 + other + errors) / 2;
  } else {
    int shift = larger > LIMIT(MAX) / 2 ? -1 : larger < LIMIT(MIN) ? LIMIT(MANT_DIG) : 0;
    size = F(log)(F(hypot)(F(ldexp)(x, shift), F(ldexp)(y, shift))) - shift * (REAL)M_LN2;
  }
  return MAKE(size, F(carg)(z));
}

COMPLEX F(cpow)(COMPLEX z, COMPLEX power) { return F(cexp)(power * F(clog)(z)); }

NOINLINE COMPLEX F(csqrt)(COMPLEX z) {
  REAL x = __real__ z, y = __imag__ z;
  if (isinf(y)) return MAKE(INFINITY, y);
  if (x == 0 && y == 0) return MAKE(0, y);
  REAL larger = F(larger_part)(z);
  int shift = larger > LIMIT(MAX) / 4 ? -1 : larger < 4 * LIMIT(MIN) ? LIMIT(MANT_DIG) : 0;
  REAL scaled = F(ldexp)(F(fabs)(x), 2 * shift);
  REAL root = F(ldexp)(F(sqrt)((scaled + F(hypot)(scaled, F(ldexp)(y, 2 * shift))) / 2), -shift);
  REAL other = F(fabs)(y) / (2 * root);
  return MAKE(x < 0 ? other : root, F(copysign)(x < 0 ? root : other, y));
}

NOINLINE COMPLEX F(csinh)(COMPLEX z) {
  REAL x = __real__ z, y = __imag__ z;
  if (F(fabs)(x) > F(exp_limit)()) {
    COMPLEX w = F(polar)(0.5f, F(fabs)(x), y);
    return MAKE(x < 0 ? -__real__ w : __real__ w, __imag__ w);
  }
  return MAKE(F(product)(F(sinh)(x), F(cos)(y)), F(product)(F(cosh)(x), F(sin)(y)));
}

NOINLINE COMPLEX F(ccosh)(COMPLEX z) {
  REAL x = __real__ z, y = __imag__ z;
  if (F(fabs)(x) > F(exp_limit)()) return F(polar)(0.5f, F(fabs)(x), x < 0 ? -y : y);
  return MAKE(F(cosh)(x) * F(cos)(y), F(product)(F(sinh)(x), F(sin)(y)));
}

NOINLINE COMPLEX F(ctanh)(COMPLEX z) {
  REAL x = __real__ z, y = __imag__ z, sine = F(sin)(y), cosine = F(cos)(y);
  if (isinf(x) && !isfinite(y)) return MAKE(F(copysign)(1, x), 0);
  if (F(fabs)(x) > LIMIT(MANT_DIG) / 2 && isfinite(y))
    return MAKE(F(copysign)(1, x), 4 * sine * cosine * F(exp)(-2 * F(fabs)(x)));
  REAL growth = F(sinh)(x), denominator = growth * growth + cosine * cosine;
  return MAKE(x == 0 ? x : growth * F(cosh)(x) / denominator, y == 0 ? y : sine * cosine / denominator);
}

NOINLINE COMPLEX F(cacosh)(COMPLEX z) {
  if (F(is_huge)(z)) return MAKE(__real__ F(clog)(z) + (REAL)M_LN2, F(carg)(z));
  if (__real__ z == 0 && isnan(__imag__ z)) return MAKE(NAN, M_PI_2);
  COMPLEX below = F(csqrt)(MAKE(__real__ z - 1, __imag__ z)), above = F(csqrt)(MAKE(__real__ z + 1, __imag__ z));
  return MAKE(F(asinh)(__real__ below * __real__ above + __imag__ below * __imag__ above),
              2 * F(atan2)(__imag__ below, __real__ above));
}

COMPLEX F(cacos)(COMPLEX z) {
  COMPLEX w = F(cacosh)(z);
  return MAKE(F(fabs)(__imag__ w), F(copysign)(__real__ w, -__imag__ z));
}

NOINLINE COMPLEX F(casin)(COMPLEX z) {
  REAL x = __real__ z, y = __imag__ z, growth = F(copysign)(__real__ F(cacosh)(z), y);
  if (x == 0) return MAKE(x, growth);
  if (F(is_huge)(z)) return MAKE(F(atan2)(x, F(fabs)(y)), growth);
  COMPLEX below = F(csqrt)(MAKE(1 - x, -y)), above = F(csqrt)(MAKE(1 + x, y));
  return MAKE(F(atan2)(x, __real__ below * __real__ above - __imag__ below * __imag__ above), growth);
}

NOINLINE COMPLEX F(catanh)(COMPLEX z) {
  REAL x = F(fabs)(__real__ z), y = __imag__ z, size, angle;
  if (F(is_huge)(z)) {
    REAL half = F(hypot)(x / 2, y / 2);
    size = isinf(half) ? 0 : x / 4 / half / half;
    angle = isnan(y) ? y : isnan(x) && !isinf(y) ? x : F(copysign)(M_PI_2, y);
  } else {
    REAL gap = F(hypot)(1 - x, y);
    size = x == 0 ? 0 : gap < LIMIT(EPSILON) ? ((REAL)M_LN2 - F(log)(gap)) / 2 : F(log1p)(4 * x / gap / gap) / 4;
    angle = F(atan2)(2 * y, (1 - x) * (1 + x) - y * y) / 2;
    if (x == 1 && y == 0) angle = y;
  }
  return MAKE(F(copysign)(size, __real__ z), angle);
}

COMPLEX F(csin)(COMPLEX z) { return F(over_i)(F(csinh)(F(times_i)(z))); }
COMPLEX F(ccos)(COMPLEX z) { return F(ccosh)(F(times_i)(z)); }
COMPLEX F(ctan)(COMPLEX z) { return F(over_i)(F(ctanh)(F(times_i)(z))); }
COMPLEX F(casinh)(COMPLEX z) { return F(over_i)(F(casin)(F(times_i)(z))); }
COMPLEX F(catan)(COMPLEX z) { return F(over_i)(F(catanh)(F(times_i)(z))); }
