#include <stdio.h>

static void leave(int *id) { printf("leave %d\n", *id); }

__attribute__((noinline)) int scopes(int n) {
  __attribute__((cleanup(leave))) int a = 100;
  for (int i = 0;; i++) {
    __attribute__((cleanup(leave))) int b = i;
    if (i == 1) continue;
    if (i == n) return a + b;
    if (i == 3) break;
  }
  return -1;
}

volatile int n = 2;

int main(void) {
  printf("%d\n", scopes(n));
  printf("%d\n", scopes(n + 5));
}
