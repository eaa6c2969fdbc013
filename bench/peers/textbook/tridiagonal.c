/* Vectors across the columns, in strips that are still in the cache for the way back. */
#include "support.h"

void tridiagonal_loop(ptrdiff_t columns, void *const *arguments) {
  enum { strip = 480 };
  const int n = SCALAR(int, 0);
  const double *a = arguments[2], *b = arguments[3], *c = arguments[4], *d = arguments[5];
  double *work = arguments[6], *x = arguments[7];
#pragma omp parallel for
  for (ptrdiff_t first = 0; first < columns; first += strip) {
    const ptrdiff_t end = least(first + strip, columns);
#pragma omp simd
    for (ptrdiff_t i = first; i < end; i++) work[i] = c[i] / b[i], x[i] = d[i] / b[i];
    for (ptrdiff_t k = 1; k < n; k++)
#pragma omp simd
      for (ptrdiff_t i = k * columns + first; i < k * columns + end; i++) {
        const double m = 1 / (b[i] - a[i] * work[i - columns]), rest = d[i] - a[i] * x[i - columns];
        work[i] = c[i] * m;
        x[i] = rest * m;
      }
    for (ptrdiff_t k = n - 2; k >= 0; k--)
#pragma omp simd
      for (ptrdiff_t i = k * columns + first; i < k * columns + end; i++) x[i] -= work[i] * x[i + columns];
  }
}
