/* Through a tile in the cache, so that both matrices are walked along their rows. */
#include "support.h"

void transpose_loop(ptrdiff_t columns, void *const *arguments) {
  enum { side = 64 };
  const ptrdiff_t rows = SCALAR(int, 0);
  const float *a = arguments[2];
  float *b = arguments[3];
#pragma omp parallel for collapse(2)
  for (ptrdiff_t left = 0; left < columns; left += side)
    for (ptrdiff_t top = 0; top < rows; top += side) {
      const int height = least(side, rows - top), width = least(side, columns - left);
      float tile[side][side];
      for (int i = 0; i < height; i++)
#pragma omp simd
        for (int j = 0; j < width; j++) tile[i][j] = a[(top + i) * columns + left + j];
      for (int j = 0; j < width; j++)
#pragma omp simd
        for (int i = 0; i < height; i++) b[(left + j) * rows + top + i] = tile[i][j];
    }
}
