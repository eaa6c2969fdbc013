#include <stdint.h>
#include <stdio.h>

volatile int n = 3;

__attribute__((noinline)) int misaligned(void *volatile p, int to) { return (uintptr_t)p % to; }

int main(void) {
  char a[n];
  long b[n];
  char c[n + 2];
  __int128 d[n];
  char *e = __builtin_alloca_with_align(n, 512);
  a[2] = 1;
  b[2] = 2;
  c[4] = 3;
  d[2] = 4;
  e[2] = 5;
  printf("%d %d %d %d\n", misaligned(b, 8), misaligned(d, 16), misaligned(e, 64),
         (int)(a[2] + b[2] + c[4] + d[2] + e[2]));
}
