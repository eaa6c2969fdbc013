/* The Lennard-Jones force on each atom, from those in its neighbour list that are within the cutoff. */
#include <oclkit/kernel.h>

OCL_KERNEL void neighbour_forces(ocl_index i, int capacity, float cutoff, const int *count,
                                 const int neighbours[][capacity], const float position[][3], float force[][3]) {
  float fx = 0, fy = 0, fz = 0;
  for (int k = 0; k < count[i]; k++) {
    int j = neighbours[i][k];
    float dx = position[i][0] - position[j][0];
    float dy = position[i][1] - position[j][1];
    float dz = position[i][2] - position[j][2];
    float r2 = dx * dx + dy * dy + dz * dz;
    if (r2 < cutoff * cutoff) {
      float s2 = 1 / r2, s6 = s2 * s2 * s2;
      float strength = 48 * s6 * (s6 - 0.5f) * s2;
      fx += strength * dx;
      fy += strength * dy;
      fz += strength * dz;
    }
  }
  force[i][0] = fx;
  force[i][1] = fy;
  force[i][2] = fz;
}
