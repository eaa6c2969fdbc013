// Four rows at a time, which share the loads of x.
#include "support.isph"

PEER(matvec) {
  const uniform int columns = SCALAR(int, 0);
  ARRAY(float, a, 1);
  ARRAY(float, x, 2);
  ARRAY(float, y, 3);
  SHARE(size, 4);
  for (uniform int i = begin; i < end; i += 4) {
    const uniform float *uniform row = a + i * columns;
    float s0 = 0, s1 = 0, s2 = 0, s3 = 0;
    foreach (j = 0 ... columns) {
      s0 += row[j] * x[j];
      s1 += row[columns + j] * x[j];
      s2 += row[2 * columns + j] * x[j];
      s3 += row[3 * columns + j] * x[j];
    }
    y[i] = reduce_add(s0);
    y[i + 1] = reduce_add(s1);
    y[i + 2] = reduce_add(s2);
    y[i + 3] = reduce_add(s3);
  }
}
