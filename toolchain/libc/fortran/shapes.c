/* The intrinsics that rearrange elements, and those that ask about an array. */
#include "descriptor.h"

static int64_t not_negative(int64_t value) { return value > 0 ? value : 0; }

void ENTRY(Reshape)(Array *result, const Array *source, const Array *shape, const Array *pad, const Array *order,
                    WHERE) {
  result->size = source->size;
  EACH_DIMENSION(result, result->dim[d].extent = not_negative(integer_at(shape, d)));
  allocate(result);
  const int64_t count = count_of(result), given = count_of(source), padding = pad ? count_of(pad) : 0;
  require(count <= given || padding, "the source of reshape has too few elements");
  for (int64_t k = 0; k < count; k++) {
    int64_t place = order ? 0 : k, rest = k;
    for (int d = 0; order && d < result->rank; d++) {
      const int dim = integer_at(order, d) - 1;
      place += rest % extent_of(result, dim) * step_of(result, dim);
      rest /= extent_of(result, dim);
    }
    if (pad && k >= given)
      move(result, place, pad, (k - given) % padding);
    else
      move(result, place, source, k);
  }
}

void ENTRY(Transpose)(Array *result, const Array *matrix, WHERE) {
  const int64_t rows = matrix->dim[1].extent, columns = matrix->dim[0].extent;
  result->size = matrix->size, result->dim[0].extent = rows, result->dim[1].extent = columns;
  allocate(result);
  for (int64_t k = 0; k < rows * columns; k++) move(result, k, matrix, k / rows + k % rows * columns);
}

void ENTRY(Spread)(Array *result, const Array *source, int dim, int64_t copies, WHERE) {
  result->size = source->size;
  EACH_DIMENSION(result,
                 result->dim[d].extent = d == dim - 1 ? not_negative(copies) : extent_of(source, d - (d >= dim)));
  allocate(result);
  for (int64_t k = 0, count = count_of(source); k < count; k++) {
    const Line copy = line_of(result, dim - 1, k);
    for (int64_t i = 0; i < copy.count; i++) move(result, copy.first + i * copy.step, source, k);
  }
}

/* `amounts`, if given, replaces `amount`. */
static void shift(Array *result, const Array *source, int dim, const Array *amounts, int64_t amount, bool circular,
                  const Array *boundary) {
  allocate_like(result, source);
  const int64_t length = extent_of(source, dim - 1), lines = length ? count_of(source) / length : 0;
  for (int64_t k = 0; k < lines; k++) {
    const Line line = line_of(source, dim - 1, k);
    if (amounts) amount = integer_at(amounts, k);
    if (circular) amount = (amount % length + length) % length;
    for (int64_t i = 0; i < length; i++) {
      const int64_t to = line.first + i * line.step, from = i + amount - (circular && i + amount >= length) * length;
      if (circular || (from >= 0 && from < length))
        move(result, to, source, line.first + from * line.step);
      else if (boundary)
        move(result, to, boundary, k);
      else if (is_character(source->type))
        fill_blanks(source->type, element(result, to), source->size);
      else
        __builtin_memset(element(result, to), 0, source->size);
    }
  }
}

void ENTRY(Cshift)(Array *result, const Array *source, const Array *amounts, int dim, WHERE) {
  shift(result, source, dim, amounts, 0, true, NULL);
}

void ENTRY(CshiftVector)(Array *result, const Array *source, int64_t amount, WHERE) {
  shift(result, source, 1, NULL, amount, true, NULL);
}

void ENTRY(Eoshift)(Array *result, const Array *source, const Array *amounts, const Array *boundary, int dim, WHERE) {
  shift(result, source, dim, amounts, 0, false, boundary);
}

void ENTRY(EoshiftVector)(Array *result, const Array *source, int64_t amount, const Array *boundary, WHERE) {
  shift(result, source, 1, NULL, amount, false, boundary);
}

void ENTRY(Pack)(Array *result, const Array *source, const Array *mask, const Array *vector, WHERE) {
  /* Room for all: that size is more often a constant than the number that the mask selects. */
  const int64_t room = count_of(vector ? vector : source);
  allocate_vector(result, source->size, room);
  int64_t packed = 0;
  for (int64_t k = 0, count = count_of(source); k < count; k++) {
    if (!is_selected(mask, k)) continue;
    require(!vector || packed < room, "the vector of pack has too few elements");
    move(result, packed++, source, k);
  }
  if (!vector) result->dim[0].extent = packed;
  for (; vector && packed < room; packed++) move(result, packed, vector, packed);
}

void ENTRY(Unpack)(Array *result, const Array *vector, const Array *mask, const Array *field, WHERE) {
  take_shape(result, mask);
  result->size = vector->size, result->type = vector->type;
  allocate(result);
  for (int64_t k = 0, next = 0, count = count_of(mask); k < count; k++)
    if (is_selected(mask, k))
      move(result, k, vector, next++);
    else
      move(result, k, field, k);
}

void ENTRY(TransferSize)(Array *result, const Array *source, const Array *mold, WHERE, int64_t count) {
  result->size = mold->size;
  if (result->rank) result->dim[0].extent = count = not_negative(count);
  allocate(result);
  int64_t room = count * mold->size;
  for (int64_t k = 0, given = count_of(source); k < given && room > 0; k++, room -= source->size)
    __builtin_memcpy(result->base + k * source->size, element(source, k), room < source->size ? room : source->size);
}

void ENTRY(Transfer)(Array *result, const Array *source, const Array *mold, WHERE) {
  const int64_t bytes = count_of(source) * source->size;
  ENTRY(TransferSize)(result, source, mold, file, line,
                      mold->rank && mold->size ? (bytes + mold->size - 1) / mold->size : 1);
}

int64_t ENTRY(Size)(const Array *array, WHERE) { return count_of(array); }
int64_t ENTRY(SizeDim)(const Array *array, int dim, WHERE) { return extent_of(array, dim - 1); }

int64_t ENTRY(LboundDim)(const Array *array, int dim, WHERE) {
  int64_t lower = 1;
  if (extent_of(array, dim - 1) != 0) EACH_DIMENSION(array, if (d == dim - 1) lower = array->dim[d].lower);
  return lower;
}

#define BOUNDS(name, value)                                                                                            \
  void ENTRY(name)(char *result, const Array *array, int kind, WHERE) {                                                \
    require_rank(array);                                                                                               \
    EACH_DIMENSION(array, UNUSED const int64_t extent = array->dim[d].extent,                                          \
                   lower = extent ? array->dim[d].lower : 1;                                                           \
                   store_integer(result + d * kind, kind, value));                                                     \
  }
BOUNDS(Lbound, lower)
BOUNDS(Ubound, lower + extent - 1)
BOUNDS(Shape, extent)

bool ENTRY(IsContiguous)(const Array *array) {
  require_rank(array);
  bool contiguous = true;
  EACH_DIMENSION(array,
                 contiguous &= array->dim[d].extent == 1 || array->dim[d].stride == array->size * step_of(array, d));
  return contiguous || count_of(array) == 0;
}

bool ENTRY(PointerIsAssociatedWith)(const Array *pointer, const Array *target) {
  if (!target) return pointer->base != NULL;
  require_rank(pointer);
  bool same = pointer->base && pointer->base == target->base && pointer->size == target->size;
  EACH_DIMENSION(pointer, same &= pointer->dim[d].extent == target->dim[d].extent && pointer->dim[d].extent != 0 &&
                                  (pointer->dim[d].extent == 1 || pointer->dim[d].stride == target->dim[d].stride));
  return same;
}
