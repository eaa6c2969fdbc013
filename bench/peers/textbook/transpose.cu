// Through a padded tile in shared memory, so that both loads and stores are coalesced.
#include "support.cuh"

template <int side, int height>
__global__ void transpose(int, int rows, int columns, const float *__restrict__ a, float *__restrict__ b) {
  __shared__ float tile[side][side + 1];
  const int left = blockIdx.x * side, top = blockIdx.y * side, x = threadIdx.x;
#pragma unroll
  for (int done = 0; done < side; done += height) {
    const int y = done + threadIdx.y;
    tile[y][x] = top + y < rows && left + x < columns ? a[(top + y) * columns + left + x] : 0;
  }
  __syncthreads();
#pragma unroll
  for (int done = 0; done < side; done += height) {
    const int y = done + threadIdx.y;
    if (left + y < columns && top + x < rows) b[(left + y) * rows + top + x] = tile[x][y];
  }
}

EXPORTED BenchVariant transpose_variants[] = {{"tiles of 32x32, 256 threads", tiled<transpose<32, 8>, 32, 8, 32, 32>},
                                              {"tiles of 32x32, 128 threads", tiled<transpose<32, 4>, 32, 4, 32, 32>},
                                              {"tiles of 64x64, 512 threads", tiled<transpose<64, 8>, 64, 8, 64, 64>},
                                              {"tiles of 64x64, 256 threads", tiled<transpose<64, 4>, 64, 4, 64, 64>},
                                              {}};
