/* A filter of 5 x 5 weights. Beyond its edges, the image repeats its nearest pixel. */
#include <oclkit/kernel.h>

static int clamped(int value, int size) { return value < 0 ? 0 : value >= size ? size - 1 : value; }

OCL_KERNEL void convolution(ocl_index x, ocl_index y, int width, int height, const float weights[5][5],
                            const float *image, float *result) {
  float sum = 0;
  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++)
      sum += weights[dy + 2][dx + 2] * image[clamped(y + dy, height) * width + clamped(x + dx, width)];
  result[y * width + x] = sum;
}
