/* These are computed in 33, 65 and 128 bits. */
#include <limits.h>
#include <stdio.h>

volatile long values[] = {-1, 3, UINT_MAX, LONG_MIN};

int main(void) {
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) {
      long a = values[i];
      unsigned long b = values[j], u;
      int small;
      long s;
      __int128 wide;
      unsigned __int128 square;
      int p = __builtin_add_overflow(a, b, &u), q = __builtin_mul_overflow((int)a, (unsigned)b, &small),
          r = __builtin_mul_overflow(a, b, &s), t = __builtin_mul_overflow((__int128)a * 4, (__int128)b, &wide),
          v = __builtin_mul_overflow((unsigned __int128)a, (unsigned __int128)b, &square);
      printf("%d%d%d%d%d %lx %x %lx %lx %lx\n", p, q, r, t, v, u, small, s, (long)(wide >> 64), (long)(square >> 64));
    }
}
