// Squares as wide as a register are transposed by shuffles, out of a tile in the cache.
#include "support.isph"

// Each round interleaves the upper rows with the lower ones.
static inline void transpose_square(float square[]) {
  const int zip = (programIndex >> 1) + (programIndex & 1) * programCount;
#pragma unroll
  for (uniform int width = 1; width < programCount; width *= 2) {
    float zipped[programCount];
#pragma unroll
    for (uniform int r = 0; r < programCount / 2; r++) {
      zipped[2 * r] = shuffle(square[r], square[r + programCount / 2], zip);
      zipped[2 * r + 1] = shuffle(square[r], square[r + programCount / 2], zip + programCount / 2);
    }
#pragma unroll
    for (uniform int r = 0; r < programCount; r++) square[r] = zipped[r];
  }
}

#define SIDE 64

PEER(transpose) {
  const uniform int rows = SCALAR(int, 0), columns = size;
  ARRAY(float, a, 2);
  ARRAY(float, b, 3);
  SHARE(columns, SIDE);
  for (uniform int left = begin; left < end; left += SIDE)
    for (uniform int top = 0; top < rows; top += SIDE) {
      const uniform int height = min(SIDE, rows - top), width = min(SIDE, columns - left);
      uniform float loaded[SIDE][SIDE], turned[SIDE][SIDE];
      for (uniform int i = 0; i < height; i++)
        foreach (j = 0 ... width) loaded[i][j] = a[(top + i) * columns + left + j];
      for (uniform int j = 0; j < width; j += programCount)
        for (uniform int i = 0; i < height; i += programCount) {
          float square[programCount];
#pragma unroll
          for (uniform int r = 0; r < programCount; r++) square[r] = loaded[i + r][j + programIndex];
          transpose_square(square);
#pragma unroll
          for (uniform int r = 0; r < programCount; r++) turned[j + r][i + programIndex] = square[r];
        }
      for (uniform int j = 0; j < width; j++)
        foreach (i = 0 ... height) b[(left + j) * rows + top + i] = turned[j][i];
    }
}
