/* The collision of one cell without branches or tables, in what C, ISPC and CUDA have in common.
   Define INLINE and UNIFORM first. f holds the nine populations that have streamed in, and then those that go out. */
#pragma once

/* Relaxes two opposite populations, or exchanges them in a solid cell. */
INLINE void relax_pair(int solid, float omega, float weight, float base, float cu, float f[], UNIFORM int q,
                       UNIFORM int opposite) {
  const float even = weight * (base + 0.5f * cu * cu), odd = weight * cu, along = f[q], against = f[opposite];
  f[q] = solid != 0 ? against : along + omega * (even + odd - along);
  f[opposite] = solid != 0 ? along : against + omega * (even - odd - against);
}

INLINE void collide(int solid, float omega, float f[]) {
  const float density = f[0] + f[1] + f[2] + f[3] + f[4] + f[5] + f[6] + f[7] + f[8];
  const float scale = 3 / density;
  const float ux = (f[1] - f[3] + f[5] - f[6] - f[7] + f[8]) * scale;
  const float uy = (f[2] - f[4] + f[5] + f[6] - f[7] - f[8]) * scale;
  const float base = 1 - (ux * ux + uy * uy) * (1.0f / 6);
  f[0] = solid != 0 ? f[0] : f[0] + omega * (4.0f / 9 * density * base - f[0]);
  relax_pair(solid, omega, density * (1.0f / 9), base, ux, f, 1, 3);
  relax_pair(solid, omega, density * (1.0f / 9), base, uy, f, 2, 4);
  relax_pair(solid, omega, density * (1.0f / 36), base, ux + uy, f, 5, 7);
  relax_pair(solid, omega, density * (1.0f / 36), base, uy - ux, f, 6, 8);
}
