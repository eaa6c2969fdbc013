#include <stdbool.h>
#include <stdio.h>

typedef int Four __attribute__((vector_size(16)));

static __int128 walk(int n, Four v, bool flip, float f) {
  if (!n) return v[0];
  __int128 kept = (__int128)v[1] << 70;
  Four next = v * 3 + n;
  __int128 below = walk(n - 1, next, !flip, f * 2);
  return below + (flip ? kept : -kept) + next[3] + (int)f;
}

volatile int n = 7;

int main(void) {
  __int128 r = walk(n, (Four){1, 2, 3, 4}, true, 1.5f);
  printf("%lx %lx\n", (long)(r >> 64), (long)r);
}
