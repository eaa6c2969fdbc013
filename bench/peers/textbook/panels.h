/* The blocking that the matrix product and the distances share. A task copies a narrow panel of b, and passes a few
   rows of a over it at a time, with the sums in registers. */
#pragma once

#include "support.h"

enum { block_rows = 6, block_vectors = lanes / 4, panel_width = block_vectors * lanes, task_rows = 42 * block_rows };

/* Fills a square of n x n. For distances, b is stored with k along its rows. */
INLINE void panel_task(int distances, int n, int depth, const float *a, const float *b, float *result, int first_row,
                       int first_column) {
  const int width = least(panel_width, n - first_column), end = least(first_row + task_rows, n);
  float panel[depth][panel_width] __attribute__((aligned(64)));
  if (width < panel_width) memset(panel, 0, sizeof panel);
  for (int k = 0; k < depth; k++)
    for (int j = 0; j < width; j++)
      panel[k][j] = distances ? b[(first_column + j) * depth + k] : b[k * n + first_column + j];

  for (int i = first_row; i < end; i += block_rows) {
    const float *row[block_rows];
    Floats sum[block_rows][block_vectors];
    for (int r = 0; r < block_rows; r++) {
      row[r] = a + least(i + r, n - 1) * depth;
      for (int v = 0; v < block_vectors; v++) sum[r][v] = (Floats){0};
    }
    for (int k = 0; k < depth; k++)
#pragma GCC unroll 8
      for (int r = 0; r < block_rows; r++)
#pragma GCC unroll 8
        for (int v = 0; v < block_vectors; v++) {
          const Floats other = ((const Floats *)panel[k])[v], difference = other - row[r][k];
          sum[r][v] += distances ? difference * difference : row[r][k] * other;
        }
    float block[block_rows][panel_width];
    for (int r = 0; r < block_rows; r++)
      for (int v = 0; v < block_vectors; v++) ((Floats *)block[r])[v] = sum[r][v];
    for (int r = 0; r < least(block_rows, end - i); r++)
#pragma omp simd
      for (int j = 0; j < width; j++)
        result[(i + r) * n + first_column + j] = distances ? sqrtf(block[r][j]) : block[r][j];
  }
}
