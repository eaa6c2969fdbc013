/* Measures the kernels of math_kernels.c against libm's long double functions. The argument is how many rounds. */
#define _GNU_SOURCE
#include "format/abi.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

extern const struct oclkit_module oclkit_module_kernels;

static const struct {
  const char *name;
  double bound;
  long double (*unary)(long double), (*binary)(long double, long double);
} functions[] = {
#define UNARY(name, bound) {#name, bound, name##l, NULL},
#define BINARY(name, bound) {#name, bound, NULL, name##l},
#include "math_functions.h"
};

static const double special[] = {0,         -0.0,   1,       -1,      0.5,          2,       -3,      INFINITY,
                                 -INFINITY, NAN,    FLT_MAX, FLT_MIN, FLT_TRUE_MIN, 88.72,   88.73,   -103.9,
                                 -104,      709.78, 709.79,  -745.1,  -745.2,       DBL_MAX, DBL_MIN, DBL_TRUE_MIN,
                                 -DBL_MAX,  1e22};
enum { COUNT = 20011, SPECIALS = sizeof special / sizeof *special };

static double sample(int single) {
  const double unit = 2 * drand48() - 1;
  switch (lrand48() % 5) {
  case 0: return unit;
  case 1: return 1 + ldexp(unit, -(lrand48() % 12));
  case 2: return 10 * unit;
  case 3: return (single ? 110 : 760) * unit;
  default: return ldexp(unit, single ? lrand48() % 278 - 149 : lrand48() % 2098 - 1074);
  }
}

static double error_of(double result, long double exact, int single) {
  const double rounded = single ? (float)exact : (double)exact;
  if (isnan(exact) || isnan(result)) return isnan(exact) && isnan(result) ? 0 : INFINITY;
  if (exact == 0 || isinf(rounded)) return result == rounded && !signbit(result) == !signbit(rounded) ? 0 : INFINITY;
  const int exponent = fmax(ilogbl(exact), (single ? FLT_MIN_EXP : DBL_MIN_EXP) - 1);
  return fabsl(result - exact) / ldexpl(1, exponent - (single ? FLT_MANT_DIG : DBL_MANT_DIG) + 1);
}

static double worst_error(size_t f, int single, int level) {
  static double wide[3][COUNT];
  static float narrow[3][COUNT];
  for (int i = 0; i < COUNT; i++)
    for (int side = 0; side < 2; side++) {
      wide[side][i] = i < SPECIALS * SPECIALS ? special[side ? i / SPECIALS : i % SPECIALS] : sample(single);
      if (single) wide[side][i] = narrow[side][i] = wide[side][i];
    }
  void *arguments[2][3] = {{wide[0], wide[1], wide[2]}, {narrow[0], narrow[1], narrow[2]}};
  const struct oclkit_native_chunk chunk = {{0, 0, 0}, {COUNT, 1, 1}, arguments[single], NULL, NULL};
  oclkit_module_kernels.kernels[2 * f + single].run[level](&chunk);
  double worst = 0;
  for (int i = 0; i < COUNT; i++) {
    const long double exact =
        functions[f].unary ? functions[f].unary(wide[0][i]) : functions[f].binary(wide[0][i], wide[1][i]);
    const double result = single ? narrow[2][i] : wide[2][i], error = error_of(result, exact, single);
    if (error > functions[f].bound && error > worst)
      printf("%a, %a gives %a, not %La\n", wide[0][i], wide[1][i], result, exact);
    worst = fmax(worst, error);
  }
  return worst;
}

int main(int argc, char **argv) {
  const int rounds = argc > 1 ? atoi(argv[1]) : 1;
  int failed = 0;
  for (int level = OCLKIT_AVX2; level <= (__builtin_cpu_supports("x86-64-v4") ? OCLKIT_AVX512 : OCLKIT_AVX2); level++)
    for (size_t f = 0; f < sizeof functions / sizeof *functions; f++)
      for (int single = 0; single < 2; single++) {
        double worst = 0;
        for (int round = 0; round < rounds; round++) worst = fmax(worst, worst_error(f, single, level));
        printf("level %d: %s%s %.2f ULP\n", level, functions[f].name, single ? "f" : "", worst);
        failed |= worst > functions[f].bound;
      }
  return failed;
}
