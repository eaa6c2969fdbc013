/* dot_product and matmul. */
#include "number.h"

static Number dot(const Array *a, Line row, const Array *b, Line column, bool conjugate) {
  require(row.count == column.count, "the shapes of the arguments of matmul or dot_product do not agree");
  const int type = common_type(a->type, b->type);
  Number sum = NUMBER(type, 0, 0);
  for (int64_t k = 0; k < row.count; k++) {
    Number left = number_at(a, row.first + k * row.step, type);
    if (conjugate) left.f_imaginary = -left.f_imaginary, left.d_imaginary = -left.d_imaginary;
    sum = add(sum, multiply(left, number_at(b, column.first + k * column.step, type)));
    sum.type = type;
  }
  return sum;
}

#define DOT(name, type, member, ...)                                                                                   \
  type ENTRY(DotProduct##name)(const Array *a, const Array *b, WHERE) {                                                \
    return dot(a, whole(a), b, whole(b), false).member;                                                                \
  }
EACH_NUMBER(DOT, )
DOT(Logical, bool, i, )

#define COMPLEX_DOT(kind)                                                                                              \
  void ENTRY(CppDotProductComplex##kind)(void *result, const Array *a, const Array *b, WHERE) {                        \
    store_number(result, 0, dot(a, whole(a), b, whole(b), true));                                                      \
  }
COMPLEX_DOT(4)
COMPLEX_DOT(8)

/* flang has a name for each pair of types, and oclcc sends them all to the two below. */
static void matmul(Array *result, const Array *a, const Array *b, bool transposed) {
  const int along = a->rank == 2 && !transposed;
  const int64_t rows = a->rank == 2 ? extent_of(a, !along) : 1, columns = b->rank == 2 ? b->dim[1].extent : 1;
  result->dim[0].extent = a->rank == 2 ? rows : columns;
  if (result->rank == 2) result->dim[1].extent = columns;
  allocate(result);

  for (int64_t j = 0; j < columns; j++)
    for (int64_t i = 0; i < rows; i++) {
      const int64_t inner = extent_of(a, along), height = b->dim[0].extent;
      Number sum =
          dot(a, along ? (Line){i, rows, inner} : (Line){i * inner, 1, inner}, b, (Line){j * height, 1, height}, false);
      if (is_logical(result->type)) sum.i = sum.i != 0;
      store_number(element(result, j * rows + i), result->size, sum);
    }
}

void ENTRY(Matmul)(Array *result, const Array *a, const Array *b, WHERE) { matmul(result, a, b, false); }
void ENTRY(MatmulTranspose)(Array *result, const Array *a, const Array *b, WHERE) { matmul(result, a, b, true); }
