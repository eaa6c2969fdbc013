/* sum, maxval, maxloc, count and their like, of a whole array or along one dimension. */
#include "number.h"
#include <float.h>
#include <math.h>

enum Operation { Sum, Product, Maxval, Minval, IAll, IAny, IParity, All, Any, Parity, Count, Norm2 };

static Number identity(enum Operation operation, const Array *array) {
  const int type = array->type;
  const int64_t huge = INT64_MAX >> (array->size < 8 ? 64 - 8 * array->size : 0);
  if (operation == Maxval) return (Number){type, -huge - 1, -FLT_MAX, 0, -DBL_MAX, 0};
  if (operation == Minval) return (Number){type, huge, FLT_MAX, 0, DBL_MAX, 0};
  const int value = operation == Product || operation == All ? 1 : operation == IAll ? -1 : 0;
  return NUMBER(type, value, 0);
}

/* A NaN loses to any number. */
static bool beats(enum Operation operation, Number next, Number best) {
  if (!is_equal(best, best)) return is_equal(next, next);
  return operation == Maxval ? is_less(best, next) : is_less(next, best);
}

static Number combine(enum Operation operation, Number total, Number next, bool first) {
  switch (operation) {
  case Sum: return add(total, next);
  case Product: return multiply(total, next);
  case Maxval:
  case Minval: return first || beats(operation, next, total) ? next : total;
  case IAll: total.i &= next.i; break;
  case IAny: total.i |= next.i; break;
  case IParity: total.i ^= next.i; break;
  case All: total.i &= next.i != 0; break;
  case Any: total.i |= next.i != 0; break;
  case Parity: total.i ^= next.i != 0; break;
  case Count: total.i += next.i != 0; break;
  case Norm2: total.f = fmaxf(total.f, fabsf(next.f)), total.d = fmax(total.d, fabs(next.d)); break;
  }
  return total;
}

/* Scaling by the largest element avoids overflow. It is left out where it is not needed. */
static Number norm(const Array *array, Line line, Number largest) {
  Number scale = NUMBER(array->type, 1, 0), sum = NUMBER(array->type, 0, 0);
  if (largest.f > 0x1p40f) scale.f = 0x1p-80f;
  if (largest.f < 0x1p-40f) scale.f = 0x1p90f;
  if (largest.d > 0x1p400) scale.d = 0x1p-600;
  if (largest.d < 0x1p-400) scale.d = 0x1p600;
  for (int64_t k = 0; k < line.count; k++) {
    const Number scaled = multiply(number_at(array, line.first + k * line.step, array->type), scale);
    sum = add(sum, multiply(scaled, scaled));
  }
  sum.f = sqrtf(sum.f) / scale.f, sum.d = sqrt(sum.d) / scale.d;
  return sum;
}

static Number reduce(enum Operation operation, const Array *array, const Array *mask, Line line) {
  Number total = identity(operation, array);
  bool first = true;
  for (int64_t k = 0; k < line.count; k++) {
    const int64_t at = line.first + k * line.step;
    if (!is_selected(mask, at)) continue;
    total = combine(operation, total, number_at(array, at, array->type), first);
    total.type = array->type;
    first = false;
  }
  return operation == Norm2 ? norm(array, line, total) : total;
}

/* The result has the array's shape without one dimension, which counts from 1. */
static int64_t allocate_reduced(Array *result, const Array *array, int dim) {
  EACH_DIMENSION(result, result->dim[d].extent = extent_of(array, d + (d >= dim - 1)));
  allocate(result);
  return count_of(result);
}

static void reduce_along(enum Operation operation, Array *result, const Array *array, int dim, const Array *mask) {
  for (int64_t k = 0, count = allocate_reduced(result, array, dim); k < count; k++)
    store_number(element(result, k), result->size, reduce(operation, array, mask, line_of(array, dim - 1, k)));
}

#define TOTAL(name, type, member, operation)                                                                           \
  type ENTRY(operation##name)(const Array *array, WHERE, UNUSED int dim, const Array *mask) {                          \
    return reduce(operation, array, mask, whole(array)).member;                                                        \
  }
#define COMPLEX_TOTAL(operation, kind)                                                                                 \
  void ENTRY(Cpp##operation##Complex##kind)(void *result, const Array *array, WHERE, UNUSED int dim,                   \
                                            const Array *mask) {                                                       \
    store_number(result, 0, reduce(operation, array, mask, whole(array)));                                             \
  }
#define ALONG(operation)                                                                                               \
  void ENTRY(operation##Dim)(Array * result, const Array *array, int dim, WHERE, const Array *mask) {                  \
    reduce_along(operation, result, array, dim, mask);                                                                 \
  }
#define ARITHMETIC(operation)                                                                                          \
  EACH_NUMBER(TOTAL, operation) COMPLEX_TOTAL(operation, 4) COMPLEX_TOTAL(operation, 8) ALONG(operation)
#define ORDERED(operation) EACH_NUMBER(TOTAL, operation) ALONG(operation)
#define BITWISE(operation)                                                                                             \
  TOTAL(1, int8_t, i, operation)                                                                                       \
  TOTAL(2, int16_t, i, operation) TOTAL(4, int32_t, i, operation) TOTAL(8, int64_t, i, operation) ALONG(operation)
#define UNMASKED(name, type, member, operation)                                                                        \
  type ENTRY(name)(const Array *array, WHERE, UNUSED int dim) {                                                        \
    return reduce(operation, array, NULL, whole(array)).member;                                                        \
  }
#define UNMASKED_ALONG(operation)                                                                                      \
  void ENTRY(operation##Dim)(Array * result, const Array *array, int dim, WHERE) {                                     \
    reduce_along(operation, result, array, dim, NULL);                                                                 \
  }
#define LOGICAL(operation) UNMASKED(operation, bool, i, operation) UNMASKED_ALONG(operation)

// clang-format off
ARITHMETIC(Sum) ARITHMETIC(Product)
ORDERED(Maxval) ORDERED(Minval)
BITWISE(IAll) BITWISE(IAny) BITWISE(IParity)
LOGICAL(All) LOGICAL(Any) LOGICAL(Parity)
UNMASKED(Count, int64_t, i, Count)
UNMASKED(Norm2_4, float, f, Norm2) UNMASKED(Norm2_8, double, d, Norm2) UNMASKED_ALONG(Norm2)

void ENTRY(CountDim)(Array *result, const Array *array, int dim, UNUSED int kind, WHERE) {
  // clang-format on
  reduce_along(Count, result, array, dim, NULL);
}

/* Looks for `target`, or without one for the extreme that `operation` names. */
typedef struct {
  enum Operation operation;
  const Array *array, *target, *mask;
  bool back;
} Search;

/* The position in the line, from 0; -1 if there is none. */
static int64_t search(Search what, Line line) {
  const int type = common_type(what.array->type, what.target ? what.target->type : INTEGER);
  Number best = NUMBER(type, 0, 0);
  int64_t found = -1;
  for (int64_t step = 0; step < line.count; step++) {
    const int64_t k = what.back ? line.count - 1 - step : step, at = line.first + k * line.step;
    if (!is_selected(what.mask, at)) continue;
    const Number next = number_at(what.array, at, type);
    if (what.target && is_equal(next, number_at(what.target, 0, type))) return k;
    if (!what.target && (found < 0 || beats(what.operation, next, best))) best = next, found = k;
    best.type = type;
  }
  return found;
}

static void locate(Array *result, int kind, Search what) {
  const Array *array = what.array;
  allocate_vector(result, kind, array->rank);
  const int64_t found = search(what, whole(array));
  EACH_DIMENSION(array, store_integer(element(result, d), kind,
                                      found < 0 ? 0 : found / step_of(array, d) % array->dim[d].extent + 1));
}

static void locate_along(Array *result, int kind, int dim, Search what) {
  result->size = kind;
  for (int64_t k = 0, count = allocate_reduced(result, what.array, dim); k < count; k++)
    store_integer(element(result, k), kind, search(what, line_of(what.array, dim - 1, k)) + 1);
}

#define LOCATION(name, type, member, routine, operation)                                                               \
  void ENTRY(routine##name)(Array * result, const Array *array, int kind, WHERE, const Array *mask, bool back) {       \
    locate(result, kind, (Search){operation, array, NULL, mask, back});                                                \
  }
#define LOCATIONS(routine, operation)                                                                                  \
  EACH_NUMBER(LOCATION, routine, operation)                                                                            \
  void ENTRY(routine##Dim)(Array * result, const Array *array, int kind, int dim, WHERE, const Array *mask,            \
                           bool back) {                                                                                \
    locate_along(result, kind, dim, (Search){operation, array, NULL, mask, back});                                     \
  }
LOCATIONS(Maxloc, Maxval)
LOCATIONS(Minloc, Minval)

void ENTRY(Findloc)(Array *result, const Array *array, const Array *target, int kind, WHERE, const Array *mask,
                    bool back) {
  locate(result, kind, (Search){Any, array, target, mask, back});
}

void ENTRY(FindlocDim)(Array *result, const Array *array, const Array *target, int kind, int dim, WHERE,
                       const Array *mask, bool back) {
  locate_along(result, kind, dim, (Search){Any, array, target, mask, back});
}
