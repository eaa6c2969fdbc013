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

_Complex REAL OF_COMPLEX(powk)(_Complex REAL base, int64_t power) {
  _Complex REAL result = 1;
  for (uint64_t rest = power < 0 ? -(uint64_t)power : (uint64_t)power; rest; rest /= 2) {
    if (rest & 1) result *= base;
    if (rest > 1) base *= base;
  }
  return power < 0 ? 1 / result : result;
}

_Complex REAL OF_COMPLEX(powi)(_Complex REAL base, int power) { return OF_COMPLEX(powk)(base, power); }
