#include <math.h>
#include <oclkit/kernel.h>

OCL_KERNEL void relax(ocl_index x, ocl_index y, int ny, int nx, const double old[ny][nx], double next[ny][nx],
                      OCL_MAX double *change) {
  next[y][x] = (old[y - 1][x] + old[y + 1][x] + old[y][x - 1] + old[y][x + 1]) / 4;
  *change = fmax(*change, fabs(next[y][x] - old[y][x]));
}
