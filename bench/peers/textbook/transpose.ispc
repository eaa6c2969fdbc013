// Squares as wide as a register are transposed by shuffles, in strips of columns.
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

PEER(transpose) {
  const uniform int rows = SCALAR(int, 0), columns = size, strip = 64;
  ARRAY(float, a, 2);
  ARRAY(float, b, 3);
  SHARE(columns, strip);
  for (uniform int first = begin; first < end; first += strip)
    for (uniform int top = 0; top < rows; top += programCount)
      for (uniform int left = first; left < min(first + strip, end); left += programCount) {
        if (top + programCount > rows || left + programCount > columns) {
          for (uniform int j = left; j < min(left + programCount, columns); j++)
            foreach (i = top ... min(top + programCount, rows)) b[j * rows + i] = a[i * columns + j];
          continue;
        }
        float square[programCount];
#pragma unroll
        for (uniform int r = 0; r < programCount; r++) square[r] = a[(top + r) * columns + left + programIndex];
        transpose_square(square);
#pragma unroll
        for (uniform int r = 0; r < programCount; r++) b[(left + r) * rows + top + programIndex] = square[r];
      }
}
