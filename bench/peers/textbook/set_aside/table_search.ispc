// A batch of searches advances in step and without branches, so that their gathers overlap.
#include "../support.isph"

#define BATCH 128

PEER(table_search) {
  const uniform int intervals = SCALAR(int, 0) - 1;
  ARRAY(float, knots, 1);
  ARRAY(float, values, 2);
  ARRAY(float, x, 3);
  ARRAY(float, y, 4);
  SHARE(size, BATCH);
  for (uniform int first = begin; first < end; first += BATCH) {
    const uniform int count = min(BATCH, end - first);
    uniform int low[BATCH];
    foreach (i = 0 ... BATCH) low[i] = 0;
    for (uniform int length = intervals; length > 1; length -= length / 2) {
      const uniform int half = length / 2;
      foreach (i = 0 ... count) low[i] += select(knots[low[i] + half] <= x[first + i], half, 0);
    }
    foreach (i = 0 ... count) {
      const int k = low[i];
      const float t = (x[first + i] - knots[k]) / (knots[k + 1] - knots[k]);
      y[first + i] = values[k] + t * (values[k + 1] - values[k]);
    }
  }
}
