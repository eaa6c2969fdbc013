/* Aligned and misaligned loads of one type, through pointers whose address space is known only at run time. */
#include <stdio.h>
#include <string.h>

static unsigned table[4] = {0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c};

int main(void) {
  unsigned mine[4] = {0x13121110, 0x17161514, 0x1b1a1918, 0x1f1e1d1c};
  unsigned *volatile where[2] = {table, mine};
  for (volatile int i = 0; i < 2; ++i) {
    unsigned aligned = *where[i], odd;
    memcpy(&odd, (char *)where[i] + 1, sizeof odd);
    printf("%08x %08x\n", aligned, odd);
  }
}
