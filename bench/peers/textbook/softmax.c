/* Vectors along the row, one exponential for each element, and one division for each row. */
#include "support.h"

/* glibc declares libmvec's functions only under -ffast-math. */
#ifdef __x86_64__
__attribute__((simd("notinbranch"))) float expf(float);
#endif

void softmax_loop(ptrdiff_t rows, void *const *arguments) {
  const ptrdiff_t columns = SCALAR(int, 0);
#pragma omp parallel for
  for (ptrdiff_t i = 0; i < rows; i++) {
    const float *x = (float *)arguments[1] + i * columns;
    float *y = (float *)arguments[2] + i * columns;
    float largest = x[0], sum = 0;
#pragma omp simd reduction(max : largest)
    for (ptrdiff_t j = 0; j < columns; j++) largest = x[j] > largest ? x[j] : largest;
#pragma omp simd reduction(+ : sum)
    for (ptrdiff_t j = 0; j < columns; j++) {
      const float power = expf(x[j] - largest);
      y[j] = power;
      sum += power;
    }
    const float scale = 1 / sum;
#pragma omp simd
    for (ptrdiff_t j = 0; j < columns; j++) y[j] *= scale;
  }
}
