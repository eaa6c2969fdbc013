#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef uint64_t __attribute__((aligned(1), may_alias)) Loose64;
typedef uint16_t __attribute__((aligned(1), may_alias)) Loose16;
unsigned char global[24];
static const char constant[] = "0123456789abcdefghijklmn";

int main(void) {
  unsigned char local[24] = {0};
  for (volatile int i = 0; i < 9; i++) {
    *(Loose64 *)(global + i) = *(const Loose64 *)(constant + i + 1);
    *(Loose16 *)(local + i) += *(Loose16 *)(global + i + 3);
    uint32_t word;
    memcpy(&word, local + i, 4);
    printf("%lx %x\n", *(Loose64 *)(global + i / 2), word);
  }
}
