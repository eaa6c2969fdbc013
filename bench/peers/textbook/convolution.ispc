// Four rows at a time, which share their loads. Only the vectors at the edges are clamped.
#include "support.isph"

static inline void convolve_four(int x, uniform int width, uniform bool at_edge, const uniform float weights[],
                                 const uniform float *uniform rows[], uniform float result[]) {
  float s0 = 0, s1 = 0, s2 = 0, s3 = 0;
  for (uniform int dx = 0; dx < 5; dx++) {
    const int from = at_edge ? clamp(x + dx - 2, 0, width - 1) : x + dx - 2;
    float p0 = rows[0][from], p1 = rows[1][from], p2 = rows[2][from];
#pragma unroll
    for (uniform int dy = 0; dy < 5; dy++) {
      const float p3 = rows[dy + 3][from], weight = weights[5 * dy + dx];
      s0 += weight * p0;
      s1 += weight * p1;
      s2 += weight * p2;
      s3 += weight * p3;
      p0 = p1;
      p1 = p2;
      p2 = p3;
    }
  }
  result[x] = s0;
  result[width + x] = s1;
  result[2 * width + x] = s2;
  result[3 * width + x] = s3;
}

PEER(convolution) {
  const uniform int width = size, height = SCALAR(int, 1);
  ARRAY(float, weights, 2);
  ARRAY(float, image, 3);
  ARRAY(float, result, 4);
  SHARE(height, 4);
  for (uniform int y = begin; y < end; y += 4) {
    const uniform float *uniform rows[8];
#pragma unroll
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
