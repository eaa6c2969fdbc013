/* A batch of searches advances in step and without branches, so that their loads overlap. */
#include "../support.h"

void table_search_loop(ptrdiff_t n, void *const *arguments) {
  enum { batch = 128 };
  const int size = SCALAR(int, 0);
  const float *knots = arguments[1], *values = arguments[2];
#pragma omp parallel for
  for (ptrdiff_t first = 0; first < n; first += batch) {
    const float *x = (float *)arguments[3] + first;
    float *y = (float *)arguments[4] + first;
    const int count = least(batch, n - first);
    int low[batch] = {0};
    for (int length = size - 1; length > 1; length -= length / 2)
#pragma omp simd
      for (int i = 0; i < count; i++) low[i] += knots[low[i] + length / 2] <= x[i] ? length / 2 : 0;
#pragma omp simd
    for (int i = 0; i < count; i++) {
      const float t = (x[i] - knots[low[i]]) / (knots[low[i] + 1] - knots[low[i]]);
      y[i] = values[low[i]] + t * (values[low[i] + 1] - values[low[i]]);
    }
  }
}
