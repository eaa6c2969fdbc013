#include "tiles.cuh"

template <int high, int wide, int step>
__global__ void __launch_bounds__(256, 2)
    matmul(int, int n, const float *__restrict__ a, const float *__restrict__ b, float *__restrict__ c) {
  by_tiles<false, high, wide, step>(n, n, a, b, c);
}

EXPORTED BenchVariant matmul_variants[] = {{"tiles of 128x128x16", tiled<matmul<2, 2, 16>, 256, 1, 128, 128>},
                                           {"tiles of 128x128x32", tiled<matmul<2, 2, 32>, 256, 1, 128, 128>},
                                           {"tiles of 128x64x16", tiled<matmul<2, 1, 16>, 256, 1, 64, 128>},
                                           {}};
