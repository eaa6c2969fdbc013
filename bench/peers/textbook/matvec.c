/* Four rows at a time, which share the loads of x. */
#include "support.h"

void matvec_loop(ptrdiff_t rows, void *const *arguments) {
  const ptrdiff_t columns = SCALAR(int, 0);
  const float *a = arguments[1], *x = arguments[2];
  float *y = arguments[3];
#pragma omp parallel for
  for (ptrdiff_t i = 0; i < rows; i += 4) {
    const float *row = a + i * columns;
    float s0 = 0, s1 = 0, s2 = 0, s3 = 0;
#pragma omp simd reduction(+ : s0, s1, s2, s3)
    for (ptrdiff_t j = 0; j < columns; j++) {
      s0 += row[j] * x[j];
      s1 += row[columns + j] * x[j];
      s2 += row[2 * columns + j] * x[j];
      s3 += row[3 * columns + j] * x[j];
    }
    y[i] = s0, y[i + 1] = s1, y[i + 2] = s2, y[i + 3] = s3;
  }
}
