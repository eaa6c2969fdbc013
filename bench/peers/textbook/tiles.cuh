// The blocking that the matrix product and the distances share: tiles in shared memory, and sums in registers.
// A block has 256 threads. Each has `high` x `wide` squares of 4 x 4 results, which lie 64 apart.
#pragma once

#include "support.cuh"

// Loads a tile from a matrix of `rows` x `depth` that has k along its rows. What lies outside is zero.
template <int step, int side>
INLINE void load_across(float (&tile)[step][side], const float *__restrict__ matrix, int rows, int depth, int top,
                        int first_k) {
  constexpr int quads = (side - 4) * step / 4;
#pragma unroll
  for (int done = 0; done < quads; done += 256) {
    const int quad = done + threadIdx.x, row = quad / (step / 4), k = quad % (step / 4) * 4;
    if (quads % 256 != 0 && quad >= quads) break;
    float values[4] = {};
    if (top + row < rows && first_k + k < depth) unpack(matrix + (top + row) * depth + first_k + k, values);
#pragma unroll
    for (int c = 0; c < 4; c++) tile[k + c][row] = values[c];
  }
}

// The same from a matrix of `depth` x `columns`.
template <int step, int side>
INLINE void load_along(float (&tile)[step][side], const float *__restrict__ matrix, int columns, int depth, int left,
                       int first_k) {
  constexpr int width = (side - 4) / 4, quads = width * step;
#pragma unroll
  for (int done = 0; done < quads; done += 256) {
    const int quad = done + threadIdx.x, k = quad / width, column = quad % width * 4;
    if (quads % 256 != 0 && quad >= quads) break;
    float4 values = {};
    if (left + column < columns && first_k + k < depth)
      values = *reinterpret_cast<const float4 *>(matrix + (first_k + k) * columns + left + column);
    *reinterpret_cast<float4 *>(&tile[k][column]) = values;
  }
}

// Fills a block's part of a square of n x n. For distances, b is stored with k along its rows.
template <bool distances, int high, int wide, int step>
INLINE void by_tiles(int n, int depth, const float *__restrict__ a, const float *__restrict__ b,
                     float *__restrict__ result) {
  // The padding spreads a transposed store over the banks.
  __shared__ __align__(16) float a_tile[step][64 * high + 4];
  __shared__ __align__(16) float b_tile[step][64 * wide + 4];
  const int top = blockIdx.y * 64 * high, left = blockIdx.x * 64 * wide;
  const int y = threadIdx.x / 16 * 4, x = threadIdx.x % 16 * 4;
  float sum[4 * high][4 * wide] = {};
  for (int first_k = 0; first_k < depth; first_k += step) {
    load_across(a_tile, a, n, depth, top, first_k);
    if constexpr (distances)
      load_across(b_tile, b, n, depth, left, first_k);
    else
      load_along(b_tile, b, n, depth, left, first_k);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < step; k++) {
      float from_a[4 * high], from_b[4 * wide];
#pragma unroll
      for (int square = 0; square < high; square++) unpack(&a_tile[k][64 * square + y], from_a + 4 * square);
#pragma unroll
      for (int square = 0; square < wide; square++) unpack(&b_tile[k][64 * square + x], from_b + 4 * square);
#pragma unroll
      for (int r = 0; r < 4 * high; r++)
#pragma unroll
        for (int c = 0; c < 4 * wide; c++)
          sum[r][c] += distances ? (from_a[r] - from_b[c]) * (from_a[r] - from_b[c]) : from_a[r] * from_b[c];
    }
    __syncthreads();
  }
#pragma unroll
  for (int r = 0; r < 4 * high; r++)
#pragma unroll
    for (int square = 0; square < wide; square++) {
      const int row = top + r / 4 * 64 + y + r % 4, column = left + 64 * square + x;
      const float *s = sum[r] + 4 * square;
      if (row < n && column < n)
        *reinterpret_cast<float4 *>(result + row * n + column) =
            distances ? make_float4(sqrtf(s[0]), sqrtf(s[1]), sqrtf(s[2]), sqrtf(s[3]))
                      : make_float4(s[0], s[1], s[2], s[3]);
    }
}
