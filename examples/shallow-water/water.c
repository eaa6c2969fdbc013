/* The shallow-water equations in a closed basin, by finite volumes with Rusanov's flux.
   A grid has nx by ny cells, from [1][1], inside a halo that is one cell wide. */
#include "water.h"

#include <math.h>
#include <oclkit/kernel.h>

OCL_EXPORT double gravity, spacing;

static cell transposed(cell c) { return (cell){c.h, c.hv, c.hu}; }

static double wave_speed(cell c) { return fabs(c.hu / c.h) + sqrt(gravity * c.h); }

static cell flux(cell c) { return (cell){c.hu, c.hu * c.hu / c.h + gravity * c.h * c.h / 2, c.hu * c.hv / c.h}; }

/* What crosses the face between two neighbours along x. */
static cell crossing(cell left, cell right) {
  const cell a = flux(left), b = flux(right);
  const double speed = fmax(wave_speed(left), wave_speed(right));
  return (cell){(a.h + b.h - speed * (right.h - left.h)) / 2, (a.hu + b.hu - speed * (right.hu - left.hu)) / 2,
                (a.hv + b.hv - speed * (right.hv - left.hv)) / 2};
}

static cell outflow(cell before, cell self, cell after) {
  const cell in = crossing(before, self), out = crossing(self, after);
  return (cell){out.h - in.h, out.hu - in.hu, out.hv - in.hv};
}

/* A wall is a mirror: the halo holds its neighbour, moving the other way. */
OCL_KERNEL void fill_halo(ocl_index i, int nx, int ny, cell grid[ny + 2][nx + 2]) {
  if (i <= ny) {
    grid[i][0] = (cell){grid[i][1].h, -grid[i][1].hu, grid[i][1].hv};
    grid[i][nx + 1] = (cell){grid[i][nx].h, -grid[i][nx].hu, grid[i][nx].hv};
  }
  if (i <= nx) {
    grid[0][i] = (cell){grid[1][i].h, grid[1][i].hu, -grid[1][i].hv};
    grid[ny + 1][i] = (cell){grid[ny][i].h, grid[ny][i].hu, -grid[ny][i].hv};
  }
}

/* No wave may cross a whole cell in one step. */
OCL_KERNEL void limit_step(ocl_index x, ocl_index y, int nx, int ny, const cell grid[ny + 2][nx + 2],
                           OCL_MIN double *dt) {
  const double limit = 0.9 * spacing / (wave_speed(grid[y][x]) + wave_speed(transposed(grid[y][x])));
  if (limit < *dt) *dt = limit;
}

OCL_KERNEL void advance(ocl_index x, ocl_index y, int nx, int ny, double dt, const cell old[ny + 2][nx + 2],
                        cell next[ny + 2][nx + 2]) {
  const cell self = old[y][x];
  const cell a = outflow(old[y][x - 1], self, old[y][x + 1]);
  const cell b = transposed(outflow(transposed(old[y - 1][x]), transposed(self), transposed(old[y + 1][x])));
  const double k = dt / spacing;
  next[y][x] = (cell){self.h - k * (a.h + b.h), self.hu - k * (a.hu + b.hu), self.hv - k * (a.hv + b.hv)};
}
