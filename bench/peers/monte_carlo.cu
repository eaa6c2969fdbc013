#include <Random123/philox.h>

static __device__ float to_unit(unsigned bits) { return (bits >> 8) * 0x1p-24f; }

__global__ void monte_carlo(unsigned seed, int draws, int *__restrict__ hits) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  philox4x32_key_t key = {{seed, 0}};
  int inside = 0;
  for (int draw = 0; draw < draws; draw++) {
    philox4x32_ctr_t counter = {{i, (unsigned)draw, 0, 0}};
    philox4x32_ctr_t bits = philox4x32(counter, key);
    for (int k = 0; k < 4; k += 2) {
      float x = to_unit(bits.v[k]), y = to_unit(bits.v[k + 1]);
      if (x * x + y * y < 1) inside++;
    }
  }
  hits[i] = inside;
}
