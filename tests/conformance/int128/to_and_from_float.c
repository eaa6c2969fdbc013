#include <stdio.h>

static void show(unsigned __int128 x) { printf("%016lx%016lx\n", (unsigned long)(x >> 64), (unsigned long)x); }

volatile __int128 values[] = {5, -((__int128)1 << 70), ((__int128)1 << 90) + ((__int128)1 << 66) + 1};

int main(void) {
  for (int i = 0; i < 3; i++) {
    volatile float f = values[i], g = (unsigned __int128)values[i] >> 1;
    show((__int128)f);
    show((unsigned __int128)g);
  }
}
