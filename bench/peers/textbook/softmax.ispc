// Lanes along the row, one exponential for each element, and one division for each row.
#include "support.isph"

PEER(softmax) {
  const uniform int columns = SCALAR(int, 0);
  ARRAY(float, x, 1);
  ARRAY(float, y, 2);
  SHARE(size, 1);
  for (uniform int row = begin * columns; row < end * columns; row += columns) {
    float own_largest = x[row], sum = 0;
    foreach (j = row ... row + columns) own_largest = max(own_largest, x[j]);
    const uniform float largest = reduce_max(own_largest);
    foreach (j = row ... row + columns) {
      const float power = exp(x[j] - largest);
      y[j] = power;
      sum += power;
    }
    const uniform float scale = 1 / reduce_add(sum);
    foreach (j = row ... row + columns) y[j] *= scale;
  }
}
