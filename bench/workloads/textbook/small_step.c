/* One step of the heat equation on a small square. The range leaves out the edges, and the host swaps the two grids. */
#include <oclkit/kernel.h>

OCL_KERNEL void small_step(ocl_index x, ocl_index y, int n, float alpha, const float u[n][n], float next[n][n]) {
  next[y][x] = u[y][x] + alpha * (u[y][x - 1] + u[y][x + 1] + u[y - 1][x] + u[y + 1][x] - 4 * u[y][x]);
}
