/* One `parallel for` for each step. Its static schedule leaves each row in the cache of one core. */
#include "support.h"

void small_step_loop(ptrdiff_t n, void *const *arguments) {
  const float alpha = SCALAR(float, 1), *u = arguments[2];
  float *next = arguments[3];
#pragma omp parallel for schedule(static)
  for (ptrdiff_t y = 1; y < n - 1; y++)
#pragma omp simd
    for (ptrdiff_t i = y * n + 1; i < y * n + n - 1; i++)
      next[i] = u[i] + alpha * (u[i - 1] + u[i + 1] + u[i - n] + u[i + n] - 4 * u[i]);
}
