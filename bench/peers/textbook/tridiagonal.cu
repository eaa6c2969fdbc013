// A thread for each column carries the recurrence in registers, and loads `ahead` rows before it needs the first.
#include "support.cuh"

template <int ahead>
__global__ void tridiagonal(int, int n, int columns, const double *__restrict__ a, const double *__restrict__ b,
                            const double *__restrict__ c, const double *__restrict__ d, double *__restrict__ work,
                            double *__restrict__ x) {
  const int j = blockIdx.x * blockDim.x + threadIdx.x;
  if (j >= columns) return;
  double factor = 0, value = 0;
  for (int first = 0; first < n; first += ahead) {
    double below[ahead], diagonal[ahead], above[ahead], right[ahead];
#pragma unroll
    for (int k = 0; k < ahead; k++) {
      const int i = min(first + k, n - 1) * columns + j;
      below[k] = a[i], diagonal[k] = b[i], above[k] = c[i], right[k] = d[i];
    }
#pragma unroll
    for (int k = 0; k < ahead; k++) {
      if (first + k >= n) break;
      const double m = 1 / (diagonal[k] - below[k] * factor);
      work[(first + k) * columns + j] = factor = above[k] * m;
      x[(first + k) * columns + j] = value = (right[k] - below[k] * value) * m;
    }
  }
  for (int first = n - 2; first >= 0; first -= 2 * ahead) {
    double factors[2 * ahead], values[2 * ahead];
#pragma unroll
    for (int k = 0; k < 2 * ahead; k++) {
      const int i = max(first - k, 0) * columns + j;
      factors[k] = work[i], values[k] = x[i];
    }
#pragma unroll
    for (int k = 0; k < 2 * ahead; k++)
      if (first - k >= 0) x[(first - k) * columns + j] = value = values[k] - factors[k] * value;
  }
}

EXPORTED BenchVariant tridiagonal_variants[] = {{"1 row ahead, blocks of 128", tiled<tridiagonal<1>, 128>},
                                                {"2 rows ahead, blocks of 64", tiled<tridiagonal<2>, 64>},
                                                {"2 rows ahead, blocks of 256", tiled<tridiagonal<2>, 256>},
                                                {"4 rows ahead, blocks of 128", tiled<tridiagonal<4>, 128>},
                                                {}};
