// Lanes across the columns, in strips that are still in the cache for the way back.
#include "support.isph"

PEER(tridiagonal) {
  const uniform int n = SCALAR(int, 0), columns = size, strip = 512;
  ARRAY(double, a, 2);
  ARRAY(double, b, 3);
  ARRAY(double, c, 4);
  ARRAY(double, d, 5);
  ARRAY(double, work, 6);
  ARRAY(double, x, 7);
  SHARE(columns, 16);
  for (uniform int first = begin; first < end; first += strip) {
    const uniform int last = min(first + strip, end);
    foreach (i = first ... last) {
      work[i] = c[i] / b[i];
      x[i] = d[i] / b[i];
    }
    for (uniform int row = columns; row < n * columns; row += columns)
      foreach (i = row + first ... row + last) {
        const double m = 1 / (b[i] - a[i] * work[i - columns]), rest = d[i] - a[i] * x[i - columns];
        work[i] = c[i] * m;
        x[i] = rest * m;
      }
    for (uniform int row = (n - 2) * columns; row >= 0; row -= columns)
      foreach (i = row + first ... row + last) x[i] -= work[i] * x[i + columns];
  }
}
