#include <stdio.h>

volatile unsigned long inputs[] = {1, 0x80000000, 0xf0f0f0f0f0f0f0f0, ~0UL, 0x12345600};

int main(void) {
  for (int i = 0; i < 5; i++) {
    unsigned long x = inputs[i];
    unsigned y = x;
    printf("%d %d %d %d %d %d %d %d %d %d %d\n", __builtin_clz(y), __builtin_clzl(x), __builtin_ctz(y),
           __builtin_ctzll(x), __builtin_popcount(y), __builtin_popcountl(x), __builtin_parityl(x),
           __builtin_ffs(y - 1), __builtin_clrsb(y), (unsigned char)x ? __builtin_ctz((unsigned char)x) : 8,
           __builtin_popcount((unsigned short)x));
  }
}
