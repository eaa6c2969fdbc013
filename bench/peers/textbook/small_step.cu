// One launch for each step, whose cost is nearly all of the time.
#include "support.cuh"

__global__ void small_step(int, int n, float alpha, const float *__restrict__ u, float *__restrict__ next) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * n + x;
  if (x < 1 || x > n - 2 || y < 1 || y > n - 2) return;
  next[i] = u[i] + alpha * (u[i - 1] + u[i + 1] + u[i - n] + u[i + n] - 4 * u[i]);
}

EXPORTED BenchVariant small_step_variants[] = {{"blocks of 32x8", tiled<small_step, 32, 8>},
                                               {"blocks of 128x1", tiled<small_step, 128, 1>},
                                               {"blocks of 128x4", tiled<small_step, 128, 4>},
                                               {}};
