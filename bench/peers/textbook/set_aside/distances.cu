#include "../tiles.cuh"

template <int high, int wide, int step>
__global__ void __launch_bounds__(256, 2) distances(int, int n, int features, const float *__restrict__ a,
                                                    const float *__restrict__ b, float *__restrict__ result) {
  by_tiles<true, high, wide, step>(n, features, a, b, result);
}

EXPORTED BenchVariant distances_variants[] = {{"tiles of 128x128x8", tiled<distances<2, 2, 8>, 256, 1, 128, 128>},
                                              {"tiles of 128x128x20", tiled<distances<2, 2, 20>, 256, 1, 128, 128>},
                                              {"tiles of 128x64x20", tiled<distances<2, 1, 20>, 256, 1, 64, 128>},
                                              {}};
