/* sum, maxval, maxloc, count and their like, of a whole array or along one dimension. */
#include "number.h"
#include <float.h>
#include <math.h>

enum Operation { Sum, Product, Maxval, Minval, IAll, IAny, IParity, All, Any, Parity, Count };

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
  }
  return total;
}

/* The sum of squares is kept relative to the largest element so far, so it cannot overflow. gfortran groups the product
   in one way for a whole array, and in another along a dimension of a matrix. */
#define NORM(name, type, fabs, sqrt)                                                                                   \
  static type name(const Array *array, Line line, bool along) {                                                        \
    type scale = 1, sum = 0;                                                                                           \
    for (int64_t k = 0; k < line.count; k++) {                                                                         \
      const type size = fabs(*(const type *)element(array, line.first + k * line.step));                               \
      const bool larger = size > scale;                                                                                \
      const type ratio = (larger ? scale : size) / (larger ? size : scale);                                            \
      sum = !larger ? sum + ratio * ratio : 1 + (along ? sum * ratio * ratio : sum * (ratio * ratio));                 \
      if (larger) scale = size;                                                                                        \
    }                                                                                                                  \
    return scale * sqrt(sum);                                                                                          \
  }
NORM(norm_of_floats, float, fabsf, sqrtf)
NORM(norm_of_doubles, double, fabs, sqrt)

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
  return total;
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
BITWISE(IAll) BITWISE(IAny) BITWISE(IParity)
LOGICAL(All) LOGICAL(Any) LOGICAL(Parity)
UNMASKED(Count, int64_t, i, Count)

void ENTRY(CountDim)(Array *result, const Array *array, int dim, UNUSED int kind, WHERE) {
  // clang-format on
  reduce_along(Count, result, array, dim, NULL);
}

float ENTRY(Norm2_4)(const Array *array, WHERE, UNUSED int dim) { return norm_of_floats(array, whole(array), false); }
double ENTRY(Norm2_8)(const Array *array, WHERE, UNUSED int dim) { return norm_of_doubles(array, whole(array), false); }

void ENTRY(Norm2Dim)(Array *result, const Array *array, int dim, WHERE) {
  require_of(array->type, array->type == REAL4 || array->type == REAL8,
             "on a device, norm2 takes only real of kind 4 or 8");
  for (int64_t k = 0, count = allocate_reduced(result, array, dim); k < count; k++)
    if (array->type == REAL4)
      *(float *)element(result, k) = norm_of_floats(array, line_of(array, dim - 1, k), array->rank > 1);
    else
      *(double *)element(result, k) = norm_of_doubles(array, line_of(array, dim - 1, k), array->rank > 1);
}

/* Looks for `target`, or without one for the extreme that `operation` names. */
typedef struct {
  enum Operation operation;
  const Array *array, *target, *mask;
  bool back;
} Search;

static int64_t code_at(const Array *texts, int64_t k, int64_t position) {
  const bool wide = texts->type == CHARACTER4;
  if (position >= texts->size) return ' ';
  return wide ? *(const uint32_t *)(element(texts, k) + position) : (uint8_t)element(texts, k)[position];
}

/* Negative, zero or positive, as with strcmp. */
static int64_t compare_texts(const Array *a, int64_t i, const Array *b, int64_t j) {
  int64_t difference = 0;
  for (int64_t at = 0; !difference && (at < a->size || at < b->size); at += a->type == CHARACTER4 ? 4 : 1)
    difference = code_at(a, i, at) - code_at(b, j, at);
  return difference;
}

static int64_t search_texts(Search what, Line line) {
  int64_t found = -1;
  for (int64_t step = 0; step < line.count; step++) {
    const int64_t k = what.back ? line.count - 1 - step : step, at = line.first + k * line.step;
    if (!is_selected(what.mask, at)) continue;
    if (what.target && compare_texts(what.array, at, what.target, 0) == 0) return k;
    if (what.target) continue;
    const int64_t order = found < 0 ? 0 : compare_texts(what.array, at, what.array, line.first + found * line.step);
    if (found < 0 || (what.operation == Maxval ? order > 0 : order < 0)) found = k;
  }
  return found;
}

/* The position in the line, from 0; -1 if there is none. If all are NaN it is the first, even with `back`. */
static int64_t search(Search what, Line line) {
  if (is_character(what.array->type)) return search_texts(what, line);
  const int type = common_type(what.array->type, what.target ? what.target->type : INTEGER);
  Number best = NUMBER(type, 0, 0);
  int64_t found = -1;
  for (int64_t step = 0; step < line.count; step++) {
    const int64_t k = what.back ? line.count - 1 - step : step, at = line.first + k * line.step;
    if (!is_selected(what.mask, at)) continue;
    const Number next = number_at(what.array, at, type);
    if (what.target && is_equal(next, number_at(what.target, 0, type))) return k;
    if (!what.target && (found < 0 || beats(what.operation, next, best) || (what.back && !is_equal(best, best))))
      best = next, found = k;
    best.type = type;
  }
  return found;
}

/* Of no texts, the largest is all zeros and the smallest all ones. */
static void store_extreme_text(char *result, Search what, Line line) {
  const int64_t found = search_texts(what, line), size = what.array->size;
  if (found < 0)
    __builtin_memset(result, what.operation == Maxval ? 0 : 255, size);
  else
    __builtin_memcpy(result, element(what.array, line.first + found * line.step), size);
}

#define EXTREMES(operation)                                                                                            \
  EACH_NUMBER(TOTAL, operation)                                                                                        \
  void ENTRY(operation##Character)(Array * result, const Array *array, WHERE, const Array *mask) {                     \
    result->size = array->size;                                                                                        \
    allocate(result);                                                                                                  \
    store_extreme_text(result->base, (Search){operation, array, NULL, mask, false}, whole(array));                     \
  }                                                                                                                    \
  void ENTRY(operation##Dim)(Array * result, const Array *array, int dim, WHERE, const Array *mask) {                  \
    if (!is_character(array->type)) return reduce_along(operation, result, array, dim, mask);                          \
    result->size = array->size;                                                                                        \
    for (int64_t k = 0, count = allocate_reduced(result, array, dim); k < count; k++)                                  \
      store_extreme_text(element(result, k), (Search){operation, array, NULL, mask, false},                            \
                         line_of(array, dim - 1, k));                                                                  \
  }
EXTREMES(Maxval)
EXTREMES(Minval)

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
  LOCATION(Character, , , routine, operation)                                                                          \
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
