/* Vectors along the row, which the second pass finds in the cache. */
#include "../support.h"

void row_variance_loop(ptrdiff_t rows, void *const *arguments) {
  const int columns = SCALAR(int, 0);
  double *mean = arguments[2], *variance = arguments[3];
#pragma omp parallel for
  for (ptrdiff_t i = 0; i < rows; i++) {
    const double *row = (double *)arguments[1] + i * columns;
    double sum = 0, squares = 0;
#pragma omp simd reduction(+ : sum)
    for (int j = 0; j < columns; j++) sum += row[j];
    const double average = sum / columns;
#pragma omp simd reduction(+ : squares)
    for (int j = 0; j < columns; j++) squares += (row[j] - average) * (row[j] - average);
    mean[i] = average;
    variance[i] = squares / (columns - 1);
  }
}
