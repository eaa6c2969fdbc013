#include <stdio.h>

static void show(unsigned __int128 x) { printf("%016lx%016lx\n", (unsigned long)(x >> 64), (unsigned long)x); }

volatile __int128 values[] = {7, -10, (__int128)1 << 64, ((__int128)0x123456789abcdef << 64) + 99,
                              -((__int128)1 << 126) - 12345};

int main(void) {
  for (int i = 2; i < 5; i++)
    for (int j = 0; j < 5; j++) {
      __int128 a = values[i], b = values[j];
      show(a / b);
      show(a % b);
      show((unsigned __int128)a / b);
      show((unsigned __int128)a % b);
    }
}
