#include <Random123/philox.h>

static float to_unit(unsigned bits) { return (bits >> 8) * 0x1p-24f; }

kernel void monte_carlo_peer(unsigned seed, int draws, global int *restrict hits) {
  unsigned i = get_global_id(0);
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
