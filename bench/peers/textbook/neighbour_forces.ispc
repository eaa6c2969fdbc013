// Lanes along an atom's list, with no branch at the cutoff.
#include "support.isph"

PEER(neighbour_forces) {
  const uniform int capacity = SCALAR(int, 0);
  const uniform float cutoff = SCALAR(float, 1);
  ARRAY(int, count, 2);
  ARRAY(int, neighbours, 3);
  ARRAY(float, position, 4);
  ARRAY(float, force, 5);
  SHARE(size, 16);
  for (uniform int i = begin; i < end; i++) {
    const uniform float x = position[3 * i], y = position[3 * i + 1], z = position[3 * i + 2];
    float fx = 0, fy = 0, fz = 0;
    foreach (k = i * capacity ... i * capacity + count[i]) {
      const int j = 3 * neighbours[k];
      const float dx = x - position[j], dy = y - position[j + 1], dz = z - position[j + 2];
      const float r2 = dx * dx + dy * dy + dz * dz;
      const float s2 = 1 / r2;
      const float s6 = s2 * s2 * s2;
      const float strength = select(r2 < cutoff * cutoff, 48 * s6 * (s6 - 0.5f) * s2, 0.0f);
      fx += strength * dx;
      fy += strength * dy;
      fz += strength * dz;
    }
    force[3 * i] = reduce_add(fx);
    force[3 * i + 1] = reduce_add(fy);
    force[3 * i + 2] = reduce_add(fz);
  }
}
