// A particle is two vectors: x, y, z and vx, then vy, vz, mass and charge.
#include "support.cuh"

INLINE void push(float dt, float stiffness, float4 &front, float4 &back) {
  const float kick = dt * stiffness * back.w / back.z;
  front.w -= kick * front.x, back.x -= kick * front.y, back.y -= kick * front.z;
  front.x += dt * front.w, front.y += dt * back.x, front.z += dt * back.y;
}

__global__ void particles(int n, float dt, float stiffness, float4 *__restrict__ halves) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float4 front = halves[2 * i], back = halves[2 * i + 1];
  push(dt, stiffness, front, back);
  halves[2 * i] = front, halves[2 * i + 1] = back;
}

// Two threads share a particle, so that each load and store of a warp is contiguous.
__global__ void particles_in_pairs(int n, float dt, float stiffness, float4 *__restrict__ halves) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const float4 own = i < 2 * n ? halves[i] : make_float4(1, 1, 1, 1);
  const float4 other = make_float4(__shfl_xor_sync(~0u, own.x, 1), __shfl_xor_sync(~0u, own.y, 1),
                                   __shfl_xor_sync(~0u, own.z, 1), __shfl_xor_sync(~0u, own.w, 1));
  float4 front = i % 2 ? other : own, back = i % 2 ? own : other;
  push(dt, stiffness, front, back);
  if (i < 2 * n) halves[i] = i % 2 ? back : front;
}

EXPORTED BenchVariant particles_variants[] = {{"blocks of 128", tiled<particles, 128>},
                                              {"blocks of 512", tiled<particles, 512>},
                                              {"pairs, in blocks of 256", tiled<particles_in_pairs, 256, 1, 128>},
                                              {"pairs, in blocks of 512", tiled<particles_in_pairs, 512, 1, 256>},
                                              {}};
