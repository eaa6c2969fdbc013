// What the tuned CUDA peers share.
#pragma once

#include "../cuda_library.h"

#define INLINE static __device__ __forceinline__
#define UNIFORM

static inline unsigned blocks_for(size_t count, size_t each) { return (count + each - 1) / each; }

template <class T> static T argument(void **arguments, int position) { return *static_cast<T *>(arguments[position]); }

// A kernel takes the first side of the range, and then the entry's arguments.
template <class... Parameters>
static const char *start(void (*kernel)(int, Parameters...), dim3 grid, dim3 block, const size_t extent[3],
                         void **arguments, size_t shared_bytes = 0) {
  int size = extent[0];
  void *all[1 + sizeof...(Parameters)] = {&size};
  for (size_t i = 0; i < sizeof...(Parameters); i++) all[1 + i] = arguments[i];
  const cudaError_t status = cudaLaunchKernel(kernel, grid, block, all, shared_bytes, nullptr);
  return status == cudaSuccess ? nullptr : cudaGetErrorString(status);
}

// Launches blocks of `width` x `height` threads, each of which takes `columns` x `rows` indices of the range.
template <auto kernel, int width, int height = 1, int columns = width, int rows = height>
static const char *tiled(const size_t extent[3], void **arguments) {
  const dim3 grid(blocks_for(extent[0], columns), blocks_for(extent[1], rows));
  return start(kernel, grid, dim3(width, height), extent, arguments);
}

struct Plus {
  template <class T> __device__ T operator()(T a, T b) const { return a + b; }
};

// Combines the values of `threads` neighbouring threads, and gives the result to each. If they are more than a warp,
// they must be the whole block. Every thread of the block must call it.
template <int threads, class T, class Combine = Plus> INLINE T combined(T value, Combine combine = {}) {
#pragma unroll
  for (int step = (threads < 32 ? threads : 32) / 2; step > 0; step /= 2)
    value = combine(value, __shfl_xor_sync(~0u, value, step));
  if constexpr (threads > 32) {
    __shared__ T warps[threads / 32];
    __syncthreads(); // An earlier call may still be reading them.
    if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = value;
    __syncthreads();
    value = warps[0];
#pragma unroll
    for (int warp = 1; warp < threads / 32; warp++) value = combine(value, warps[warp]);
  }
  return value;
}

// Copies four floats that are aligned to 16 bytes into registers.
INLINE void unpack(const float *from, float *to) {
  const float4 four = *reinterpret_cast<const float4 *>(from);
  to[0] = four.x, to[1] = four.y, to[2] = four.z, to[3] = four.w;
}
