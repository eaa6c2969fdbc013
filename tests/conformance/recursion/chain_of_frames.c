#include <stdio.h>

struct frame {
  struct frame *up;
  int value;
};

static void descend(struct frame *up, int depth) {
  struct frame mine = {up, depth};
  if (depth)
    descend(&mine, depth - 1);
  else
    for (struct frame *f = up; f; f = f->up) f->value *= f->value;
  printf("%d\n", mine.value);
}

volatile int depth = 10;

int main(void) {
  struct frame top = {NULL, 12};
  descend(&top, depth);
  printf("%d\n", top.value);
}
