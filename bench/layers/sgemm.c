/* C = A B for row-major square matrices whose size is a multiple of 128, in AVX2. A call makes 16 columns of C. */
#include <immintrin.h>

enum { PANEL = 16, DEPTH = 128, ROWS = 4 };

void sgemm_panel(int n, const float *a, const float *b, float *c, int panel) {
  __m256 packed[DEPTH][2];
  b += panel * PANEL;
  c += panel * PANEL;
  for (long start = 0; start < n; start += DEPTH) {
    for (long k = 0; k < DEPTH; ++k)
      for (long half = 0; half < 2; ++half) packed[k][half] = _mm256_loadu_ps(b + (start + k) * n + 8 * half);
    for (long top = 0; top < n; top += ROWS) {
      __m256 sums[ROWS][2];
#pragma GCC unroll 8
      for (long i = 0; i < 2 * ROWS; ++i)
        sums[i / 2][i % 2] = start == 0 ? _mm256_setzero_ps() : _mm256_loadu_ps(c + (top + i / 2) * n + 8 * (i % 2));
      for (long k = 0; k < DEPTH; ++k) {
#pragma GCC unroll 4
        for (long row = 0; row < ROWS; ++row) {
          const __m256 factor = _mm256_set1_ps(a[(top + row) * n + start + k]);
          sums[row][0] = _mm256_fmadd_ps(factor, packed[k][0], sums[row][0]);
          sums[row][1] = _mm256_fmadd_ps(factor, packed[k][1], sums[row][1]);
        }
      }
#pragma GCC unroll 8
      for (long i = 0; i < 2 * ROWS; ++i) _mm256_storeu_ps(c + (top + i / 2) * n + 8 * (i % 2), sums[i / 2][i % 2]);
    }
  }
}

#ifdef _OPENMP
void sgemm_openmp(int n, const float *a, const float *b, float *c) {
#pragma omp parallel for schedule(dynamic)
  for (int panel = 0; panel < n / PANEL; ++panel) sgemm_panel(n, a, b, c, panel);
}
#endif
