/* One step of a D2Q9 lattice Boltzmann flow on a periodic grid: streaming, then BGK collision or bounce-back. */
#include <oclkit/kernel.h>

static const int cx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1};
static const int cy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
static const int opposite[9] = {0, 3, 4, 1, 2, 7, 8, 5, 6};
static const float weight[9] = {4.0f / 9,  1.0f / 9,  1.0f / 9,  1.0f / 9, 1.0f / 9,
                                1.0f / 36, 1.0f / 36, 1.0f / 36, 1.0f / 36};

OCL_KERNEL void lattice_boltzmann(ocl_index x, ocl_index y, int nx, int ny, float omega, const int solid[ny][nx],
                                  const float f[9][ny][nx], float next[9][ny][nx]) {
  float here[9], density = 0, ux = 0, uy = 0;
  for (int q = 0; q < 9; q++) {
    int from_x = x - cx[q], from_y = y - cy[q];
    if (from_x < 0) from_x += nx;
    if (from_x >= nx) from_x -= nx;
    if (from_y < 0) from_y += ny;
    if (from_y >= ny) from_y -= ny;
    here[q] = f[q][from_y][from_x];
    density += here[q];
    ux += cx[q] * here[q];
    uy += cy[q] * here[q];
  }
  if (solid[y][x]) {
    for (int q = 0; q < 9; q++) next[q][y][x] = here[opposite[q]];
    return;
  }
  ux /= density;
  uy /= density;
  for (int q = 0; q < 9; q++) {
    float cu = 3 * (cx[q] * ux + cy[q] * uy);
    float equilibrium = weight[q] * density * (1 + cu + 0.5f * cu * cu - 1.5f * (ux * ux + uy * uy));
    next[q][y][x] = here[q] + omega * (equilibrium - here[q]);
  }
}
