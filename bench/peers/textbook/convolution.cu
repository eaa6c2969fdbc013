// A block of 32 x 8 threads loads a tile with its halo into shared memory. A thread has 4 x `rows` sums in registers.
#include "support.cuh"

template <int rows>
__global__ void __launch_bounds__(256) convolution(int, int width, int height, const float *__restrict__ weights,
                                                   const float *__restrict__ image, float *__restrict__ result) {
  // The halo is four pixels wide, so that a vector lies wholly inside the image or wholly outside.
  constexpr int tile_height = 8 * rows + 4, quads = 34;
  __shared__ float4 tile[tile_height][quads];
  const int left = blockIdx.x * 128, top = blockIdx.y * 8 * rows;
#pragma unroll
  for (int done = 0; done < tile_height * quads; done += 256) {
    const int quad = done + threadIdx.y * 32 + threadIdx.x, x = left - 4 + quad % quads * 4;
    if (quad >= tile_height * quads) break;
    const float *line = image + min(max(top - 2 + quad / quads, 0), height - 1) * width;
    float4 pixels = *reinterpret_cast<const float4 *>(line + min(max(x, 0), width - 4));
    if (x < 0) pixels.w = pixels.z = pixels.y = pixels.x;
    if (x >= width) pixels.x = pixels.y = pixels.z = pixels.w;
    tile[quad / quads][quad % quads] = pixels;
  }
  __syncthreads();

  float sum[rows][4] = {};
#pragma unroll
  for (int line = 0; line < rows + 4; line++) {
    float pixels[12];
#pragma unroll
    for (int k = 0; k < 3; k++) unpack(&tile[threadIdx.y * rows + line][threadIdx.x + k].x, pixels + 4 * k);
#pragma unroll
    for (int r = 0; r < rows; r++) {
      if (line - r < 0 || line - r > 4) continue;
#pragma unroll
      for (int dx = 0; dx < 5; dx++)
#pragma unroll
        for (int c = 0; c < 4; c++) sum[r][c] += weights[5 * (line - r) + dx] * pixels[c + dx + 2];
    }
  }
#pragma unroll
  for (int r = 0; r < rows; r++) {
    const int x = left + 4 * threadIdx.x, y = top + threadIdx.y * rows + r;
    if (x < width && y < height)
      *reinterpret_cast<float4 *>(result + y * width + x) = make_float4(sum[r][0], sum[r][1], sum[r][2], sum[r][3]);
  }
}

EXPORTED BenchVariant convolution_variants[] = {{"tiles of 128x16", tiled<convolution<2>, 32, 8, 128, 16>},
                                                {"tiles of 128x32", tiled<convolution<4>, 32, 8, 128, 32>},
                                                {"tiles of 128x64", tiled<convolution<8>, 32, 8, 128, 64>},
                                                {}};
