#include <stdio.h>

static void show(unsigned __int128 x) { printf("%016lx%016lx\n", (unsigned long)(x >> 64), (unsigned long)x); }

volatile int counts[] = {0, 1, 63, 64, 65, 127};

int main(void) {
  unsigned __int128 x = (unsigned __int128)0x8123456789abcdef << 64 | 0xfedcba9876543211;
  for (int i = 0; i < 6; i++) {
    int n = counts[i];
    show(x << n);
    show(x >> n);
    show((__int128)x >> n);
    show(x << n | x >> (-n & 127));
  }
}
