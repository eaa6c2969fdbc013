#include "support.isph"

PEER(small_step) {
  const uniform int n = size;
  const uniform float alpha = SCALAR(float, 1);
  ARRAY(float, u, 2);
  ARRAY(float, next, 3);
  SHARE(n - 2, 1);
  for (uniform int y = begin + 1; y < end + 1; y++)
    foreach (i = y * n + 1 ... y * n + n - 1)
      next[i] = u[i] + alpha * (u[i - 1] + u[i + 1] + u[i - n] + u[i + n] - 4 * u[i]);
}
