/* Four rows at a time, which share their loads. Only the columns at the edges are clamped. */
#include "support.h"

INLINE void convolve_four(int x, int last, int at_edge, const float *weights, const float *const *rows, float *result) {
  float sum[4] = {0};
#pragma GCC unroll 8
  for (int row = 0; row < 8; row++)
#pragma GCC unroll 5
    for (int dx = 0; dx < 5; dx++) {
      const float pixel = rows[row][at_edge ? clamp(x + dx - 2, 0, last) : x + dx - 2];
#pragma GCC unroll 4
      for (int r = 0; r < 4; r++)
        if (row - r >= 0 && row - r < 5) sum[r] += weights[5 * (row - r) + dx] * pixel;
    }
#pragma GCC unroll 4
  for (int r = 0; r < 4; r++) result[r * (last + 1) + x] = sum[r];
}

void convolution_loop(ptrdiff_t width, void *const *arguments) {
  const int height = SCALAR(int, 1);
#pragma omp parallel for
  for (int y = 0; y < height; y += 4) {
    const float *rows[8];
    float weights[25], *result = (float *)arguments[4] + y * width;
    memcpy(weights, arguments[2], sizeof weights);
    for (int row = 0; row < 8; row++) rows[row] = (float *)arguments[3] + clamp(y + row - 2, 0, height - 1) * width;
    for (int x = 0; x < 2; x++) convolve_four(x, width - 1, 1, weights, rows, result);
#pragma GCC ivdep
    for (int x = 2; x < width - 2; x++) convolve_four(x, width - 1, 0, weights, rows, result);
    for (int x = width - 2; x < width; x++) convolve_four(x, width - 1, 1, weights, rows, result);
  }
}
