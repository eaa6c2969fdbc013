#include <stdint.h>
#include <stdio.h>

union pun {
  float f;
  uint32_t u;

  struct {
    unsigned fraction : 23, exponent : 8, sign : 1;
  };
};

volatile float inputs[] = {1, -0.15625f, 3e38f};

int main(void) {
  for (int i = 0; i < 3; i++) {
    union pun p = {inputs[i]};
    printf("%x %d %d %x ", p.u, p.sign, p.exponent, p.fraction);
    p.u = 0x5f3759df - (p.u << 1 >> 2);
    p.f *= 2;
    printf("%x\n", p.u);
  }
}
