#include <math.h>
#include <stdio.h>

static void show(unsigned __int128 x) { printf("%016lx%016lx\n", (unsigned long)(x >> 64), (unsigned long)x); }

volatile __int128 values[] = {0, -3, ((__int128)1 << 100) + ((__int128)1 << 47),
                              ((__int128)1 << 100) + ((__int128)1 << 47) + 1, -((__int128)0x7654321 << 90)};
volatile double reals[] = {0.9, -1.5, 1e19, -1e30, 1.7e38};

int main(void) {
  for (int i = 0; i < 5; i++) {
    printf("%a %a\n", (double)values[i], (double)(unsigned __int128)values[i]);
    show((__int128)reals[i]);
    show((unsigned __int128)(2 * fabs(reals[i])));
  }
}
