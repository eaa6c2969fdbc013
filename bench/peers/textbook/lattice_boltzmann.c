/* Vectors along a row. Only its two ends wrap around. */
#include "support.h"

#include "d2q9.h"

INLINE void update_cell(ptrdiff_t x, ptrdiff_t west, ptrdiff_t east, ptrdiff_t cells, float omega, const int *solid,
                        const float *south, const float *level, const float *north, float *next) {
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
#pragma GCC unroll 9
  for (int q = 0; q < 9; q++) next[q * cells + x] = f[q];
}

void lattice_boltzmann_loop(ptrdiff_t nx, void *const *arguments) {
  const ptrdiff_t ny = SCALAR(int, 1), cells = nx * ny;
  const float omega = SCALAR(float, 2), *f = arguments[4];
#pragma omp parallel for
  for (ptrdiff_t y = 0; y < ny; y++) {
    const int *solid = (int *)arguments[3] + y * nx;
    const float *south = f + (y + ny - 1) % ny * nx, *level = f + y * nx, *north = f + (y + 1) % ny * nx;
    float *next = (float *)arguments[5] + y * nx;
    update_cell(0, nx - 1, 1, cells, omega, solid, south, level, north, next);
#pragma GCC ivdep
    for (ptrdiff_t x = 1; x < nx - 1; x++) update_cell(x, x - 1, x + 1, cells, omega, solid, south, level, north, next);
    update_cell(nx - 1, nx - 2, 0, cells, omega, solid, south, level, north, next);
  }
}
