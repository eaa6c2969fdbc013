// A thread for each cell, with its populations in registers and no branch.
#include "support.cuh"

#include "d2q9.h"

__global__ void lattice_boltzmann(int, int nx, int ny, float omega, const int *__restrict__ solid,
                                  const float *__restrict__ from, float *__restrict__ next) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, cells = nx * ny;
  if (x >= nx || y >= ny) return;
  const int west = x == 0 ? nx - 1 : x - 1, east = x == nx - 1 ? 0 : x + 1;
  const int level = y * nx, south = (y == 0 ? ny - 1 : y - 1) * nx, north = (y == ny - 1 ? 0 : y + 1) * nx;
  float f[9] = {from[level + x],
                from[cells + level + west],
                from[2 * cells + south + x],
                from[3 * cells + level + east],
                from[4 * cells + north + x],
                from[5 * cells + south + west],
                from[6 * cells + south + east],
                from[7 * cells + north + east],
                from[8 * cells + north + west]};
  collide(solid[level + x], omega, f);
#pragma unroll
  for (int q = 0; q < 9; q++) next[q * cells + level + x] = f[q];
}

EXPORTED BenchVariant lattice_boltzmann_variants[] = {{"blocks of 128x1", tiled<lattice_boltzmann, 128, 1>},
                                                      {"blocks of 256x1", tiled<lattice_boltzmann, 256, 1>},
                                                      {"blocks of 512x1", tiled<lattice_boltzmann, 512, 1>},
                                                      {"blocks of 64x4", tiled<lattice_boltzmann, 64, 4>},
                                                      {}};
