/* A vector of each of four rows at a time, which share their loads. Only the columns at the edges are clamped. */
#include "support.h"

INLINE void convolve_vectors(int x, int width, const float *weights, const float *const *rows, float *result) {
  Floats sum[4] = {{0}, {0}, {0}, {0}};
#pragma GCC unroll 1
  for (int dx = 0; dx < 5; dx++)
#pragma GCC unroll 8
    for (int row = 0; row < 8; row++) {
      Floats pixels = *(const Floats *)(rows[row] + x + dx - 2);
#ifdef __AVX__
      __asm__("" : "+v"(pixels)); /* gcc would otherwise load it again for each use. */
#endif
#pragma GCC unroll 4
      for (int r = 0; r < 4; r++)
        if (row - r >= 0 && row - r < 5) sum[r] += weights[5 * (row - r) + dx] * pixels;
    }
  for (int r = 0; r < 4; r++) *(Floats *)(result + r * width + x) = sum[r];
}

INLINE void convolve_edge(int x, int width, const float *weights, const float *const *rows, float *result) {
  for (int r = 0; r < 4; r++) {
    float sum = 0;
    for (int k = 0; k < 25; k++) sum += weights[k] * rows[r + k / 5][clamp(x + k % 5 - 2, 0, width - 1)];
    result[r * width + x] = sum;
  }
}

void convolution_loop(ptrdiff_t width, void *const *arguments) {
  const int height = SCALAR(int, 1);
  const float *weights = arguments[2], *image = arguments[3];
#pragma omp parallel for
  for (int y = 0; y < height; y += 4) {
    const float *rows[8];
    float *result = (float *)arguments[4] + y * width;
    for (int row = 0; row < 8; row++) rows[row] = image + clamp(y + row - 2, 0, height - 1) * width;
    for (int x = 0; x < width; x += lanes)
      convolve_vectors(clamp(x, 2, width - 2 - lanes), width, weights, rows, result);
    for (int x = 0; x < 2; x++) {
      convolve_edge(x, width, weights, rows, result);
      convolve_edge(width - 1 - x, width, weights, rows, result);
    }
  }
}
