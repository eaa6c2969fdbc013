/* Arithmetic on any of Fortran's numeric types. Only the members for `type` are used, and the optimiser drops the rest,
   so single precision never needs a device's double. */
#ifndef OCLKIT_NUMBER_H
#define OCLKIT_NUMBER_H

#include "descriptor.h"

typedef struct {
  int type;
  int64_t i;
  float f, f_imaginary;
  double d, d_imaginary;
} Number;

static inline bool is_single(int type) { return type == REAL4 || type == COMPLEX4; }
static inline bool is_double(int type) { return type == REAL8 || type == COMPLEX8; }
static inline bool is_complex(int type) { return type == COMPLEX4 || type == COMPLEX8; }

#define NUMBER(type, real, imaginary) ((Number){type, real, real, imaginary, real, imaginary})

/* An element, converted to `type`. */
static inline Number number_at(const Array *array, int64_t k, int type) {
  const void *at = element(array, k);
  const float *f = at;
  const double *d = at;
  if (is_single(array->type)) return NUMBER(type, f[0], array->type == COMPLEX4 ? f[1] : 0);
  if (is_double(array->type)) return NUMBER(type, d[0], array->type == COMPLEX8 ? d[1] : 0);
  require_of(
      array->type, array->type <= INTEGER || is_logical(array->type),
      "on a device, this array intrinsic takes only integers of up to 8 bytes, and real or complex of kind 4 or 8");
  const int64_t i = is_logical(array->type) ? integer_at(array, k) != 0 : integer_at(array, k);
  return NUMBER(type, i, 0);
}

static inline void store_number(void *at, int64_t size, Number number) {
  if (is_single(number.type)) {
    ((float *)at)[0] = number.f;
    if (is_complex(number.type)) ((float *)at)[1] = number.f_imaginary;
  } else if (is_double(number.type)) {
    ((double *)at)[0] = number.d;
    if (is_complex(number.type)) ((double *)at)[1] = number.d_imaginary;
  } else {
    store_integer(at, size, number.i);
  }
}

static inline Number add(Number a, Number b) {
  return (Number){a.type,    (uint64_t)a.i + b.i,          a.f + b.f, a.f_imaginary + b.f_imaginary,
                  a.d + b.d, a.d_imaginary + b.d_imaginary};
}

static inline Number multiply(Number a, Number b) {
  Number c = {a.type, (uint64_t)a.i * b.i, a.f * b.f, 0, a.d * b.d, 0};
  if (!is_complex(a.type)) return c;
  c.f -= a.f_imaginary * b.f_imaginary, c.f_imaginary = a.f * b.f_imaginary + a.f_imaginary * b.f;
  c.d -= a.d_imaginary * b.d_imaginary, c.d_imaginary = a.d * b.d_imaginary + a.d_imaginary * b.d;
  return c;
}

static inline bool is_less(Number a, Number b) {
  return is_single(a.type) ? a.f < b.f : is_double(a.type) ? a.d < b.d : a.i < b.i;
}

static inline bool is_equal(Number a, Number b) {
  if (is_single(a.type)) return a.f == b.f && a.f_imaginary == b.f_imaginary;
  return is_double(a.type) ? a.d == b.d && a.d_imaginary == b.d_imaginary : a.i == b.i;
}

/* The type in which Fortran combines two. */
static inline int common_type(int a, int b) {
  if (is_double(a) || is_double(b)) return is_complex(a) || is_complex(b) ? COMPLEX8 : REAL8;
  if (is_single(a) || is_single(b)) return is_complex(a) || is_complex(b) ? COMPLEX4 : REAL4;
  return INTEGER;
}

/* X(name, C type, member of Number) for each type that a routine returns by value. */
#define EACH_INTEGER(X, ...)                                                                                           \
  X(Integer1, int8_t, i, __VA_ARGS__)                                                                                  \
  X(Integer2, int16_t, i, __VA_ARGS__) X(Integer4, int32_t, i, __VA_ARGS__) X(Integer8, int64_t, i, __VA_ARGS__)
#define EACH_NUMBER(X, ...)                                                                                            \
  EACH_INTEGER(X, __VA_ARGS__) X(Real4, float, f, __VA_ARGS__) X(Real8, double, d, __VA_ARGS__)

#endif
