// Four rows at a time, which share their loads. Only the vectors at the edges are clamped.
#include "support.isph"

static inline void convolve_four(int x, uniform int width, uniform bool at_edge, const uniform float weights[],
                                 const uniform float *uniform rows[], uniform float result[]) {
  float sum[4] = {0, 0, 0, 0};
#pragma unroll
  for (uniform int row = 0; row < 8; row++) {
#pragma unroll
    for (uniform int dx = 0; dx < 5; dx++) {
      const float pixel = rows[row][at_edge ? clamp(x + dx - 2, 0, width - 1) : x + dx - 2];
#pragma unroll
      for (uniform int r = 0; r < 4; r++)
        if (row - r >= 0 && row - r < 5) sum[r] += weights[5 * (row - r) + dx] * pixel;
    }
  }
  for (uniform int r = 0; r < 4; r++) result[r * width + x] = sum[r];
}

PEER(convolution) {
  const uniform int width = size, height = SCALAR(int, 1);
  ARRAY(float, weights, 2);
  ARRAY(float, image, 3);
  ARRAY(float, result, 4);
  SHARE(height, 4);
  for (uniform int y = begin; y < end; y += 4) {
    const uniform float *uniform rows[8];
    for (uniform int row = 0; row < 8; row++) rows[row] = image + clamp(y + row - 2, 0, height - 1) * width;
    for (uniform int left = 0; left < width; left += programCount) {
      const int x = left + programIndex;
      if (left > 0 && left + programCount + 2 <= width)
        convolve_four(x, width, false, weights, rows, result + y * width);
      else if (x < width)
        convolve_four(x, width, true, weights, rows, result + y * width);
    }
  }
}
