/* Vectors along an atom's list, with no branch at the cutoff. */
#include "support.h"

void neighbour_forces_loop(ptrdiff_t n, void *const *arguments) {
  const int capacity = SCALAR(int, 0), *count = arguments[2], *neighbours = arguments[3];
  const float cutoff = SCALAR(float, 1), *position = arguments[4];
  float *force = arguments[5];
#pragma omp parallel for schedule(dynamic, 512)
  for (ptrdiff_t i = 0; i < n; i++) {
    const int *list = neighbours + i * capacity, length = count[i];
    const float x = position[3 * i], y = position[3 * i + 1], z = position[3 * i + 2];
    float fx = 0, fy = 0, fz = 0;
#pragma omp simd simdlen(8) reduction(+ : fx, fy, fz)
    for (int k = 0; k < length; k++) {
      const int j = 3 * list[k];
      const float dx = x - position[j], dy = y - position[j + 1], dz = z - position[j + 2];
      const float r2 = dx * dx + dy * dy + dz * dz, s2 = 1 / r2, s6 = s2 * s2 * s2;
      const float strength = r2 < cutoff * cutoff ? 48 * s6 * (s6 - 0.5f) * s2 : 0;
      fx += strength * dx;
      fy += strength * dy;
      fz += strength * dz;
    }
    force[3 * i] = fx, force[3 * i + 1] = fy, force[3 * i + 2] = fz;
  }
}
