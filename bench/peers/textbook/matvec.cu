// A warp or a block for each row, with vector loads.
#include "support.cuh"

template <int threads>
__global__ void matvec(int rows, int columns, const float4 *__restrict__ a, const float4 *__restrict__ x,
                       float *__restrict__ y) {
  const int row = (blockIdx.x * blockDim.x + threadIdx.x) / threads, lane = threadIdx.x % threads;
  const int quads = row < rows ? columns / 4 : 0;
  float sum = 0;
#pragma unroll 4
  for (int j = lane; j < quads; j += threads) {
    const float4 left = a[row * quads + j], right = x[j];
    sum += left.x * right.x + left.y * right.y + left.z * right.z + left.w * right.w;
  }
  sum = combined<threads>(sum);
  if (lane == 0 && row < rows) y[row] = sum;
}

EXPORTED BenchVariant matvec_variants[] = {{"a warp for each row", tiled<matvec<32>, 128, 1, 4>},
                                           {"128 threads for each row", tiled<matvec<128>, 128, 1, 1>},
                                           {"256 threads for each row", tiled<matvec<256>, 256, 1, 1>},
                                           {}};
