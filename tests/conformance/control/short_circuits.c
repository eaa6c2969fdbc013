#include <stdio.h>

__attribute__((noinline)) int say(int id, int result) {
  printf("%d ", id);
  return result;
}

int main(void) {
  for (volatile int i = 0; i < 8; i++) {
    int r = (say(1, i & 1) && say(2, i & 2)) || !say(3, i & 4) ? say(4, i) ?: say(5, -1) : (say(6, 0), 6);
    printf("= %d\n", r);
  }
}
