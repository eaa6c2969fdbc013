/* One step of the heat equation on a cube, with seven points. The range leaves out the faces. */
#include <oclkit/kernel.h>

OCL_KERNEL void stencil(ocl_index x, ocl_index y, ocl_index z, int n, float alpha, const float u[n][n][n],
                        float next[n][n][n]) {
  float around = u[z][y][x - 1] + u[z][y][x + 1] + u[z][y - 1][x] + u[z][y + 1][x] + u[z - 1][y][x] + u[z + 1][y][x];
  next[z][y][x] = u[z][y][x] + alpha * (around - 6 * u[z][y][x]);
}
