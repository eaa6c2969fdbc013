/* A program's definitions win over the library's. */
#include <stdio.h>

static int index(int x) { return x + 1; }

__attribute__((noinline)) int rand(void) {
  static int state = 3;
  return state = state * 5 % 17;
}

__attribute__((noinline)) static float round(float x) { return x + 100; }

int main(void) {
  for (volatile int i = 0; i < 3; i++) printf("%d %d\n", index(rand()), (int)round(i));
}
