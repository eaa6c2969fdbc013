/* See ../src/real.h. */

REAL OF_KIND(ModReal, )(REAL a, REAL p, WHERE) { return F(fmod)(a, p); }

REAL OF_KIND(ModuloReal, )(REAL a, REAL p, WHERE) {
  const REAL rest = F(fmod)(a, p);
  return rest == 0 ? F(copysign)(0, p) : (rest < 0) != (p < 0) ? rest + p : rest;
}

int OF_KIND(Exponent, _4)(REAL x) {
  int exponent;
  F(frexp)(x, &exponent);
  return isfinite(x) ? exponent : INT32_MAX;
}

int64_t OF_KIND(Exponent, _8)(REAL x) { return isfinite(x) ? OF_KIND(Exponent, _4)(x) : INT64_MAX; }

REAL OF_KIND(Fraction, )(REAL x) {
  int exponent;
  return isfinite(x) ? F(frexp)(x, &exponent) : x - x;
}

REAL OF_KIND(Scale, )(REAL x, int64_t power) {
  return F(ldexp)(x, power < -9999 ? -9999 : power > 9999 ? 9999 : power);
}

REAL OF_KIND(SetExponent, )(REAL x, int64_t power) { return OF_KIND(Scale, )(OF_KIND(Fraction, )(x), power); }
REAL OF_KIND(RRSpacing, )(REAL x) { return F(fabs)(OF_KIND(SetExponent, )(x, LIMIT(MANT_DIG))); }
REAL OF_KIND(Nearest, )(REAL x, bool up) { return F(nextafter)(x, up ? INFINITY : -INFINITY); }

REAL OF_KIND(Spacing, )(REAL x) {
  if (!isfinite(x)) return x - x;
  return x == 0 ? LIMIT(MIN) : F(fmax)(F(ldexp)(1, OF_KIND(Exponent, _4)(x) - LIMIT(MANT_DIG)), LIMIT(MIN));
}

REAL OF_KIND(ErfcScaled, )(REAL x) {
  if (x < 4) return F(exp)(x * x) * F(erfc)(x);
  /* Laplace's continued fraction, which has converged by this depth. */
  REAL tail = x;
  for (int k = 32; k > 0; k--) tail = x + k / (2 * tail);
  return (REAL)(M_2_SQRTPI / 2) / tail;
}

/* (a + bi) / (c + di) by Smith's method. This and the powers round as gfortran's do. */
_Complex REAL OF_COMPLEX(div)(REAL a, REAL b, REAL c, REAL d) {
  if (F(fabs)(c) < F(fabs)(d)) {
    const REAL ratio = c / d, scale = c * ratio + d;
    return __builtin_complex((a * ratio + b) / scale, (b * ratio - a) / scale);
  }
  const REAL ratio = d / c, scale = d * ratio + c;
  return __builtin_complex((b * ratio + a) / scale, (b - a * ratio) / scale);
}

REAL OF_KIND(FPow, k)(REAL base, int64_t power) {
  REAL result = 1;
  if (power < 0) base = 1 / base;
  for (uint64_t rest = power < 0 ? -(uint64_t)power : (uint64_t)power; rest; rest /= 2, base *= base)
    if (rest & 1) result *= base;
  return result;
}

static _Complex REAL OF_COMPLEX(multiply)(_Complex REAL x, _Complex REAL y) {
  return __builtin_complex(__real__ x * __real__ y - __imag__ x * __imag__ y,
                           __real__ x * __imag__ y + __imag__ x * __real__ y);
}

_Complex REAL OF_COMPLEX(powk)(_Complex REAL base, int64_t power) {
  _Complex REAL result = 1;
  if (power < 0) base = OF_COMPLEX(div)(1, 0, __real__ base, __imag__ base);
  for (uint64_t rest = power < 0 ? -(uint64_t)power : (uint64_t)power; rest; rest /= 2) {
    if (rest & 1) result = OF_COMPLEX(multiply)(result, base);
    if (rest > 1) base = OF_COMPLEX(multiply)(base, base);
  }
  return result;
}

_Complex REAL OF_COMPLEX(powi)(_Complex REAL base, int power) { return OF_COMPLEX(powk)(base, power); }
