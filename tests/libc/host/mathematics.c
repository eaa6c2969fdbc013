#include "check.h"
#include <complex.h>
#include <float.h>

float complex our___mulsc3(float, float, float, float), our___divsc3(float, float, float, float);
double complex our___muldc3(double, double, double, double), our___divdc3(double, double, double, double);

static bool same_parts(double complex a, double complex b) {
  return same(creal(a), creal(b)) && same(cimag(a), cimag(b));
}

/* Where the result is not finite, C leaves some signs open. */
static bool close_to(double complex ours, double complex theirs, double epsilon, double least) {
  double size = fmax(fabs(creal(theirs)), fabs(cimag(theirs)));
  for (int i = 0; i < 2; i++) {
    double a = i ? cimag(ours) : creal(ours), b = i ? cimag(theirs) : creal(theirs);
    if (isnan(creal(theirs)) || isnan(cimag(theirs))) a = fabs(a), b = fabs(b);
    if (!(isnan(b) ? isnan(a) : isinf(b) ? a == b : fabs(a - b) <= 8 * epsilon * size + least)) return false;
  }
  return true;
}

#define EXACT(function, ...) CHECK(same(OUR(function)(__VA_ARGS__), function(__VA_ARGS__)), #function " %a %a", x, y)
#define CLOSE(function, LIMITS)                                                                                        \
  CHECK(close_to(OUR(function)(z), function(z), LIMITS##_EPSILON, LIMITS##_MIN), #function " %a %a", x, y)

#define COMPARE(REAL, S, LIMITS, MODE)                                                                                 \
  REAL x = random_##REAL(), y = random_##REAL(), u = random_##REAL(), v = random_##REAL(), our_part, part;             \
  REAL complex z = __builtin_complex(x, y), w = __builtin_complex(u, v);                                               \
  int our_count = 0, count = 0;                                                                                        \
  CHECK(same(OUR(frexp##S)(x, &our_count), frexp##S(x, &count)) && our_count == count, "%a", x);                       \
  CHECK(same(OUR(modf##S)(x, &our_part), modf##S(x, &part)) && same(our_part, part), "%a", x);                         \
  CHECK(same(OUR(remquo##S)(x, y, &our_count), part = remquo##S(x, y, &count)) &&                                      \
            (isnan(part) || (our_count - count) % 8 == 0),                                                             \
        "%a %a", x, y);                                                                                                \
  CHECK(same(OUR(lgamma##S##_r)(x, &our_count), part = lgamma##S##_r(x, &count)) &&                                    \
            (!isfinite(part) || our_count == count),                                                                   \
        "%a", x);                                                                                                      \
  EXACT(ilogb##S, x);                                                                                                  \
  EXACT(lrint##S, x);                                                                                                  \
  EXACT(llround##S, x);                                                                                                \
  EXACT(nearbyint##S, x);                                                                                              \
  EXACT(scalbln##S, x, lrint(y));                                                                                      \
  CHECK(same_parts(our___mul##MODE(x, y, u, v), z *w), "%a %a * %a %a", x, y, u, v);                                   \
  CHECK(same_parts(our___div##MODE(x, y, u, v), z / w), "%a %a / %a %a", x, y, u, v);                                  \
  CLOSE(cexp##S, LIMITS);                                                                                              \
  CLOSE(clog##S, LIMITS);                                                                                              \
  CLOSE(csqrt##S, LIMITS);                                                                                             \
  CLOSE(cproj##S, LIMITS);                                                                                             \
  CLOSE(csin##S, LIMITS);                                                                                              \
  CLOSE(ccos##S, LIMITS);                                                                                              \
  CLOSE(ctan##S, LIMITS);                                                                                              \
  CLOSE(csinh##S, LIMITS);                                                                                             \
  CLOSE(ccosh##S, LIMITS);                                                                                             \
  CLOSE(ctanh##S, LIMITS);                                                                                             \
  CLOSE(casin##S, LIMITS);                                                                                             \
  CLOSE(cacos##S, LIMITS);                                                                                             \
  CLOSE(catan##S, LIMITS);                                                                                             \
  CLOSE(casinh##S, LIMITS);                                                                                            \
  CLOSE(cacosh##S, LIMITS);                                                                                            \
  CLOSE(catanh##S, LIMITS)

static void compare_floats(void) { COMPARE(float, f, FLT, sc3); }
static void compare_doubles(void) { COMPARE(double, , DBL, dc3); }

void check(void) {
  for (int i = 0; i < 30000; i++) {
    compare_floats();
    compare_doubles();
  }
}
