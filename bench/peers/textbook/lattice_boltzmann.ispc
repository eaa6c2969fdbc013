// Lanes along a row. Only the vectors at its two ends wrap around.
#include "support.isph"

#include "d2q9.h"

static inline void update_cells(int x, int west, int east, uniform int cells, uniform float omega,
                                const uniform int solid[], const uniform float south[], const uniform float level[],
                                const uniform float north[], uniform float next[]) {
  float f[9] = {level[x],
                level[cells + west],
                south[2 * cells + x],
                level[3 * cells + east],
                north[4 * cells + x],
                south[5 * cells + west],
                south[6 * cells + east],
                north[7 * cells + east],
                north[8 * cells + west]};
  collide(solid[x], omega, f);
#pragma unroll
  for (uniform int q = 0; q < 9; q++) next[q * cells + x] = f[q];
}

PEER(lattice_boltzmann) {
  const uniform int nx = size, ny = SCALAR(int, 1);
  const uniform float omega = SCALAR(float, 2);
  ARRAY(int, solid, 3);
  ARRAY(float, f, 4);
  ARRAY(float, next, 5);
  SHARE(ny, 1);
  for (uniform int y = begin; y < end; y++) {
    const uniform int row = y * nx, south = (y + ny - 1) % ny * nx, north = (y + 1) % ny * nx;
    for (uniform int left = 0; left < nx; left += programCount) {
      const int x = left + programIndex;
      const int west = x == 0 ? nx - 1 : x - 1, east = x == nx - 1 ? 0 : x + 1;
      if (left > 0 && left + programCount < nx)
        update_cells(x, x - 1, x + 1, nx * ny, omega, solid + row, f + south, f + row, f + north, next + row);
      else if (x < nx)
        update_cells(x, west, east, nx * ny, omega, solid + row, f + south, f + row, f + north, next + row);
    }
  }
}
