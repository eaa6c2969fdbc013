/* Counts random points inside a quarter circle. Each index has a Philox stream of its own. */
#include <Random123/philox.h>
#include <oclkit/kernel.h>

static float uniform(uint32_t bits) { return (bits >> 8) * 0x1p-24f; }

OCL_KERNEL void monte_carlo(ocl_index i, unsigned seed, int draws, int *hits) {
  philox4x32_key_t key = {{seed, 0}};
  int inside = 0;
  for (int draw = 0; draw < draws; draw++) {
    philox4x32_ctr_t counter = {{i, draw, 0, 0}};
    philox4x32_ctr_t bits = philox4x32(counter, key);
    for (int k = 0; k < 4; k += 2) {
      float x = uniform(bits.v[k]), y = uniform(bits.v[k + 1]);
      if (x * x + y * y < 1) inside++;
    }
  }
  hits[i] = inside;
}
