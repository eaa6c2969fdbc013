/* See real.h. Where the formulas give NaN in both parts, Annex G of the C standard recovers an infinity or a zero. */

/* One part of the direction of an infinite number. */
static REAL F(direction)(REAL x) { return F(copysign)(isinf(x) ? 1 : 0, x); }
static REAL F(nan_to_zero)(REAL x) { return isnan(x) ? F(copysign)(0, x) : x; }

static NOINLINE REAL _Complex F(multiply)(REAL a, REAL b, REAL c, REAL d) {
  REAL x = a * c - b * d, y = a * d + b * c;
  bool left = isinf(a) || isinf(b), right = isinf(c) || isinf(d);
  bool overflow = isinf(a * c) || isinf(b * d) || isinf(a * d) || isinf(b * c);
  if (!isnan(x) || !isnan(y) || !(left || right || overflow)) return __builtin_complex(x, y);
  a = left ? F(direction)(a) : F(nan_to_zero)(a);
  b = left ? F(direction)(b) : F(nan_to_zero)(b);
  c = right ? F(direction)(c) : F(nan_to_zero)(c);
  d = right ? F(direction)(d) : F(nan_to_zero)(d);
  return __builtin_complex(INFINITY * (a * c - b * d), INFINITY * (a * d + b * c));
}

/* x + iy is the formula's result for (a + ib) / (c + id). */
static REAL _Complex F(mend_quotient)(REAL x, REAL y, REAL a, REAL b, REAL c, REAL d) {
  if (!isnan(x) || !isnan(y)) return __builtin_complex(x, y);
  REAL size = INFINITY;
  if (c == 0 && d == 0) return __builtin_complex(F(copysign)(size, c) * a, F(copysign)(size, c) * b);
  if ((isinf(a) || isinf(b)) && isfinite(c) && isfinite(d)) {
    a = F(direction)(a);
    b = F(direction)(b);
  } else if ((isinf(c) || isinf(d)) && isfinite(a) && isfinite(b)) {
    c = F(direction)(c);
    d = F(direction)(d);
    size = 0;
  } else {
    return __builtin_complex(x, y);
  }
  return __builtin_complex(size * (a * c + b * d), size * (b * c - a * d));
}
