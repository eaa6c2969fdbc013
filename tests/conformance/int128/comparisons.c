#include <stdio.h>

volatile __int128 values[] = {0, -1, 1, (__int128)1 << 64, ~0UL, -((__int128)1 << 64)};

__attribute__((noinline)) int classify(__int128 x) {
  switch (x) {
  case -1: return 1;
  case ~0UL: return 2;
  case 0: return 3;
  default: return 4;
  }
}

int main(void) {
  for (int i = 0; i < 6; i++) {
    __int128 a = values[i];
    for (int j = 0; j < 6; j++) {
      __int128 b = values[j];
      printf("%d%d%d%ld ", a < b, a == b, (unsigned __int128)a >= (unsigned __int128)b, (long)((a > b ? a : b) >> 64));
    }
    printf("%d %d\n", !a, classify(a));
  }
}
