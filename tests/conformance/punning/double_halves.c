#include <stdint.h>
#include <stdio.h>
#include <string.h>

volatile double input = -1234.5678;

int main(void) {
  union {
    double d;
    int32_t half[2];
    unsigned char bytes[8];
  } u = {input};

  printf("%x %x %x\n", u.half[0], u.half[1], u.bytes[7]);
  u.half[1] += 1 << 20;
  u.bytes[0] = 0;
  uint64_t bits;
  memcpy(&bits, &u.d, 8);
  printf("%a %lx\n", u.d, bits);
}
