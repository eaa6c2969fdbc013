// Lanes along the row, which the second pass finds in the cache.
#include "../support.isph"

PEER(row_variance) {
  const uniform int columns = SCALAR(int, 0);
  ARRAY(double, samples, 1);
  ARRAY(double, mean, 2);
  ARRAY(double, variance, 3);
  SHARE(size, 1);
  for (uniform int i = begin; i < end; i++) {
    const uniform double *uniform row = samples + i * columns;
    double sum = 0, squares = 0;
    foreach (j = 0 ... columns) sum += row[j];
    const uniform double average = reduce_add(sum) / columns;
    foreach (j = 0 ... columns) squares += (row[j] - average) * (row[j] - average);
    mean[i] = average;
    variance[i] = reduce_add(squares) / (columns - 1);
  }
}
