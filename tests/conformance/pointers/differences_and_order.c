#include <stdio.h>

struct odd {
  char bytes[7];
} global[9];

volatile int far = 8, near = 2;

__attribute__((noinline)) void show(struct odd *a, struct odd *b) {
  printf("%td %td %d %d\n", a - b, (char *)b - (char *)a, a < b, a >= b);
}

int main(void) {
  struct odd local[9] = {0};
  show(global + far, global + near);
  show(local + near, local + far + 1);
  show(local, local);
}
