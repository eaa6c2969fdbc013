/* Arrays as flang's code describes them to its run-time library, for which this directory stands in.

   oclcc inlines all of it into the caller, where types, ranks and often extents are constants, and little is left.
   That is why no descriptor is indexed by a variable: it could not be taken apart into plain values. */
#ifndef OCLKIT_DESCRIPTOR_H
#define OCLKIT_DESCRIPTOR_H

#include "../src/libc.h"
#include <stdlib.h>

#define ENTRY(name) _FortranA##name
/* The file and line that most routines are given. */
#define WHERE UNUSED const char *file, UNUSED int line

/* The type codes of flang's ISO_Fortran_binding.h. Those below REAL2 are integers and logicals. */
enum {
  INTEGER = 10,
  REAL2 = 25,
  REAL4 = 27,
  REAL8 = 28,
  COMPLEX4 = 34,
  COMPLEX8 = 35,
  CHARACTER = 40,
  DERIVED = 42,
  CHARACTER4 = 44
};
static inline bool is_character(int type) { return type == CHARACTER || type == CHARACTER4; }
static inline bool is_logical(int type) { return (type >= 12 && type <= 15) || type == 39; }

enum { ALLOCATABLE = 2, MAX_RANK = 7 };

typedef struct {
  char *base;
  int64_t size; /* of an element */
  int version;
  uint8_t rank;
  int8_t type;
  uint8_t attribute, has_addendum;
  struct {
    int64_t lower, extent, stride;
  } dim[MAX_RANK];
} Array;

#define IN_DIMENSION(number, array, ...)                                                                               \
  if (number < (array)->rank) {                                                                                        \
    enum { d = number };                                                                                               \
    __VA_ARGS__;                                                                                                       \
  }
/* Runs statements for each dimension `d` of an array. */
#define EACH_DIMENSION(...)                                                                                            \
  do {                                                                                                                 \
    IN_DIMENSION(0, __VA_ARGS__)                                                                                       \
    IN_DIMENSION(1, __VA_ARGS__)                                                                                       \
    IN_DIMENSION(2, __VA_ARGS__)                                                                                       \
    IN_DIMENSION(3, __VA_ARGS__)                                                                                       \
    IN_DIMENSION(4, __VA_ARGS__)                                                                                       \
    IN_DIMENSION(5, __VA_ARGS__)                                                                                       \
    IN_DIMENSION(6, __VA_ARGS__)                                                                                       \
  } while (0)

/* oclcc replaces both. This is memory for free() that is not live when the same call runs again in the same frame. */
void *__oclkit_temporary(size_t size);
/* Whether two addresses are known to be in different variables. */
__attribute__((const)) bool __oclkit_disjoint(const void *a, const void *b);

static inline void require(bool condition, const char *message) {
  if (!condition) __oclkit_fail_with(OCLKIT_FAULT_ASSERT, message);
}

/* oclcc makes this a build error if `known` turns out to be a constant, and otherwise removes it. */
void __oclkit_unsupported(int known, const char *message);

/* For a condition on a type or a rank, which the build nearly always knows. */
static inline void require_of(int known, bool condition, const char *message) {
  if (!condition) __oclkit_unsupported(known, message);
  require(condition, message);
}

/* On the heap, for data that outlives the call that made it. */
void *__oclkit_allocate(size_t size);

static inline void require_rank(const Array *array) {
  require_of(array->rank, array->rank <= MAX_RANK, "an array expression on a device can have at most 7 dimensions");
}

static inline int64_t count_of(const Array *array) {
  require_rank(array);
  int64_t count = 1;
  EACH_DIMENSION(array, count *= array->dim[d].extent);
  return count;
}

/* Dimensions count from 0 here. */
static inline int64_t extent_of(const Array *array, int dim) {
  require_rank(array);
  require(dim >= 0 && dim < array->rank, "DIM= is not a dimension of the array");
  int64_t extent = 1;
  EACH_DIMENSION(array, if (d == dim) extent = array->dim[d].extent);
  return extent;
}

/* How many elements lie between neighbours in a dimension. */
static inline int64_t step_of(const Array *array, int dim) {
  int64_t step = 1;
  EACH_DIMENSION(array, if (d < dim) step *= array->dim[d].extent);
  return step;
}

/* The k-th element in Fortran's order. A scalar stands for any number of equal elements. */
static inline char *element(const Array *array, int64_t k) {
  int64_t offset = 0, extent = 1, stride = 0;
  /* A dimension that continues the one before needs no division. */
  EACH_DIMENSION(
      array, if (d > 0 && array->dim[d].stride == extent * stride) { extent *= array->dim[d].extent; } else {
        if (d > 0) offset += k % extent * stride, k /= extent;
        extent = array->dim[d].extent, stride = array->dim[d].stride;
      });
  return array->base + offset + k * stride;
}

/* The elements that differ only in one dimension. */
typedef struct {
  int64_t first, step, count;
} Line;

static inline Line whole(const Array *array) { return (Line){0, 1, count_of(array)}; }

static inline Line line_of(const Array *array, int dim, int64_t which) {
  const int64_t step = step_of(array, dim), count = extent_of(array, dim);
  return (Line){which % step + which / step * step * count, step, count};
}

/* Gives a result whose extents are set the rest of its layout, and returns its size in bytes. */
static inline int64_t lay_out(Array *result) {
  int64_t size = result->size;
  EACH_DIMENSION(result, result->dim[d].lower = 1, result->dim[d].stride = size, size *= result->dim[d].extent);
  return size;
}

static inline void allocate(Array *result) { result->base = __oclkit_temporary(lay_out(result)); }

static inline void take_shape(Array *result, const Array *model) {
  result->size = model->size, result->type = model->type, result->rank = model->rank;
  EACH_DIMENSION(model, result->dim[d].extent = model->dim[d].extent);
}

static inline void allocate_like(Array *result, const Array *model) {
  take_shape(result, model);
  allocate(result);
}

static inline void allocate_vector(Array *result, int64_t size, int64_t count) {
  result->size = size, result->dim[0].extent = count;
  allocate(result);
}

/* A typed copy keeps the alignment, without which a GPU would move single bytes. */
static inline void copy_element(const Array *kind, void *to, const void *from) {
  if (kind->type == REAL4 || kind->type == COMPLEX4) {
    ((float *)to)[0] = ((const float *)from)[0];
    if (kind->type == COMPLEX4) ((float *)to)[1] = ((const float *)from)[1];
  } else if (kind->type == REAL8 || kind->type == COMPLEX8) {
    ((double *)to)[0] = ((const double *)from)[0];
    if (kind->type == COMPLEX8) ((double *)to)[1] = ((const double *)from)[1];
  } else if (kind->type < REAL2 && kind->size == 4) {
    *(int32_t *)to = *(const int32_t *)from;
  } else if (kind->type < REAL2 && kind->size == 8) {
    *(int64_t *)to = *(const int64_t *)from;
  } else {
    __builtin_memmove(to, from, kind->size);
  }
}

static inline void move(const Array *to, int64_t k, const Array *from, int64_t source) {
  copy_element(to, element(to, k), element(from, source));
}

static inline void move_all(const Array *to, const Array *from) {
  for (int64_t k = 0, count = count_of(to); k < count; k++) move(to, k, from, k);
}

/* These two serve logicals too. */
static inline int64_t integer_at(const Array *array, int64_t k) {
  const void *at = element(array, k);
  switch (array->size) {
  case 1: return *(const int8_t *)at;
  case 2: return *(const int16_t *)at;
  case 4: return *(const int32_t *)at;
  default: return *(const int64_t *)at;
  }
}

static inline void store_integer(void *at, int64_t size, int64_t value) {
  switch (size) {
  case 1: *(int8_t *)at = value; break;
  case 2: *(int16_t *)at = value; break;
  case 4: *(int32_t *)at = value; break;
  case 16: ((int64_t *)at)[1] = value >> 63; __attribute__((fallthrough));
  default: *(int64_t *)at = value;
  }
}

/* Fills with the blanks of a character type. */
static inline void fill_blanks(int type, char *at, int64_t size) {
  if (type != CHARACTER4) __builtin_memset(at, ' ', size);
  for (int64_t k = 0; type == CHARACTER4 && k < size / 4; k++) ((uint32_t *)at)[k] = ' ';
}

static inline void assign_element(const Array *to, const Array *from, int64_t k) {
  if (!is_character(to->type)) return move(to, k, from, k);
  const int64_t kept = from->size < to->size ? from->size : to->size;
  __builtin_memmove(element(to, k), element(from, k), kept);
  fill_blanks(to->type, element(to, k) + kept, to->size - kept);
}

static inline void assign_all(const Array *to, const Array *from) {
  for (int64_t k = 0, count = count_of(to); k < count; k++) assign_element(to, from, k);
}

static inline bool is_selected(const Array *mask, int64_t k) { return !mask || integer_at(mask, k); }

#endif
