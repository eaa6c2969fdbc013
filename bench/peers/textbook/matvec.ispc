// Four rows at a time, which share the loads of x.
#include "support.isph"

PEER(matvec) {
  const uniform int columns = SCALAR(int, 0);
  ARRAY(float, a, 1);
  ARRAY(float, x, 2);
  ARRAY(float, y, 3);
  SHARE(size, 4);
  for (uniform int i = begin; i < end; i += 4) {
    float sum[4] = {0, 0, 0, 0};
    foreach (j = 0 ... columns)
      for (uniform int r = 0; r < 4; r++) sum[r] += a[(i + r) * columns + j] * x[j];
    for (uniform int r = 0; r < 4; r++) y[i + r] = reduce_add(sum[r]);
  }
}
