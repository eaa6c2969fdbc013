#include <stdint.h>
#include <stdio.h>

union word {
  uint64_t whole;
  uint32_t halves[2];
  uint16_t quarters[4];
  uint8_t bytes[8];
} global;

__attribute__((noinline)) void stir(union word *w, int i) {
  w->whole = 0x0123456789abcdef;
  w->quarters[i % 4] ^= w->bytes[7 - i];
  w->bytes[i] += w->halves[i % 2];
  w->whole += w->quarters[1];
}

int main(void) {
  union word local;
  for (volatile int i = 0; i < 7; i++) {
    stir(&global, i);
    stir(&local, i + 1);
    printf("%lx %lx\n", global.whole, local.whole);
  }
}
