#include <stdbool.h>
#include <stdio.h>

struct flags {
  unsigned a : 1;
  int b : 3;
  unsigned c : 7;
  int d : 13;
  bool e : 1;
  int f : 1;
} global;

__attribute__((noinline)) void set(struct flags *f, int x) {
  f->a = x;
  f->b = x;
  f->c = x;
  f->d = x;
  f->e = x;
  f->f = x;
}

volatile int inputs[] = {0, 5, -1, 4096, 1000};

int main(void) {
  for (int i = 0; i < 5; i++) {
    set(&global, inputs[i]);
    printf("%d %d %d %d %d %d %d\n", global.a, global.b, global.c, global.d, global.e, global.f, global.c - 200 < 0);
  }
}
