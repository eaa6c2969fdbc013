#define R123_USE_GNU_UINT128 1
#include <Random123/philox.h>
#include <Random123/threefry.h>
#include <Random123/u01fixedpt.h>
#include <stdio.h>

volatile unsigned seed = 0xdecafbad;

#define DRAW(generator, i) generator(((generator##_ctr_t){{i, 1}}), ((generator##_key_t){{seed, 7}}))

int main(void) {
  for (unsigned i = 0; i < 5; i++) {
    philox4x32_ctr_t a = DRAW(philox4x32, i);
    philox4x64_ctr_t b = DRAW(philox4x64, i);
    threefry2x64_ctr_t c = DRAW(threefry2x64, i);
    threefry4x32_ctr_t d = DRAW(threefry4x32, i);
    int uniform = 1e6f * u01fixedpt_closed_open_32_float(a.v[1]);
    printf("%x %x %lx %lx %lx %x %d\n", a.v[0], a.v[3], b.v[0], b.v[3], c.v[1], d.v[2], uniform);
  }
}
