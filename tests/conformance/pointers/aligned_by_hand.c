#include <stdint.h>
#include <stdio.h>
#include <string.h>

char global[200];

__attribute__((noinline)) int *align(char *p, uintptr_t to) { return (int *)(((uintptr_t)p + to - 1) & -to); }

volatile int to = 64;

int main(void) {
  char local[200];
  for (int i = 0; i < 2; i++) {
    char *base = i ? local : global, *p = (char *)align(base + 1, to);
    memset(p, i + 1, 64);
    printf("%lu %d %d\n", (uintptr_t)p % 64, p > base && p <= base + 64, base[p - base + 63]);
  }
}
