#include <stdio.h>

struct point {
  int x, y;
};

__attribute__((noinline)) int moved(struct point *p, const int *by) {
  p->x += by[0];
  p->y += by[1];
  return p->x * p->y;
}

int main(void) {
  for (volatile int i = 0; i < 3; i++) {
    struct point *p = &(struct point){.y = 2};
    moved(p, (int[]){i, 1});
    printf("%d\n", moved(p, (const int[]){4, 5}));
  }
}
