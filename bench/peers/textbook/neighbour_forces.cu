// Several threads share an atom, so that they read its list together.
#include "support.cuh"

template <int threads>
__global__ void neighbour_forces(int n, int capacity, float cutoff, const int *__restrict__ count,
                                 const int *__restrict__ neighbours, const float *__restrict__ position,
                                 float *__restrict__ force) {
  const int atom = (blockIdx.x * blockDim.x + threadIdx.x) / threads, lane = threadIdx.x % threads;
  const int i = min(atom, n - 1), length = count[i];
  const float x = position[3 * i], y = position[3 * i + 1], z = position[3 * i + 2];
  float fx = 0, fy = 0, fz = 0;
  // A thread takes four entries at a time, and has their positions in flight together.
  for (int first = lane; first < length; first += 4 * threads) {
    float dx[4], dy[4], dz[4];
#pragma unroll
    for (int k = 0; k < 4; k++) {
      const float *other = position + 3 * neighbours[i * capacity + min(first + k * threads, length - 1)];
      dx[k] = x - other[0], dy[k] = y - other[1], dz[k] = z - other[2];
    }
#pragma unroll
    for (int k = 0; k < 4; k++) {
      const float r2 = dx[k] * dx[k] + dy[k] * dy[k] + dz[k] * dz[k], s2 = 1 / r2, s6 = s2 * s2 * s2;
      const float strength = first + k * threads < length && r2 < cutoff * cutoff ? 48 * s6 * (s6 - 0.5f) * s2 : 0;
      fx += strength * dx[k], fy += strength * dy[k], fz += strength * dz[k];
    }
  }
  fx = combined<threads>(fx), fy = combined<threads>(fy), fz = combined<threads>(fz);
  if (lane == 0 && atom < n) force[3 * i] = fx, force[3 * i + 1] = fy, force[3 * i + 2] = fz;
}

EXPORTED BenchVariant neighbour_forces_variants[] = {
    {"a thread for each atom", tiled<neighbour_forces<1>, 128>},
    {"2 threads for each atom", tiled<neighbour_forces<2>, 256, 1, 128>},
    {"4 threads for each atom", tiled<neighbour_forces<4>, 256, 1, 64>},
    {"8 threads for each atom", tiled<neighbour_forces<8>, 256, 1, 32>},
    {}};
