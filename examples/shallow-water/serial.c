/* The reference: a loop around each kernel. */
#include "water.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

void fill_halo(ptrdiff_t i, int nx, int ny, cell grid[ny + 2][nx + 2]);
void limit_step(ptrdiff_t x, ptrdiff_t y, int nx, int ny, const cell grid[ny + 2][nx + 2], double *dt);
void advance(ptrdiff_t x, ptrdiff_t y, int nx, int ny, double dt, const cell old[ny + 2][nx + 2],
             cell next[ny + 2][nx + 2]);

int run_serially(int nx, int ny, cell *cells, double duration) {
  cell(*grid)[nx + 2] = (void *)cells, (*next)[nx + 2] = calloc(ny + 2, sizeof *next);
  int steps = 0;
  for (double left = duration; left > 0; ++steps) {
    double dt = left;
    for (int i = 1; i <= nx || i <= ny; ++i) fill_halo(i, nx, ny, grid);
    for (int y = 1; y <= ny; ++y)
      for (int x = 1; x <= nx; ++x) limit_step(x, y, nx, ny, grid, &dt);
    for (int y = 1; y <= ny; ++y)
      for (int x = 1; x <= nx; ++x) advance(x, y, nx, ny, dt, grid, next);
    memcpy(grid, next, (ny + 2) * sizeof *next);
    left -= dt;
  }
  free(next);
  return steps;
}
