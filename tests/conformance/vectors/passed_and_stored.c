#include <stdio.h>

typedef int Pair __attribute__((vector_size(8)));
typedef int Wide __attribute__((vector_size(128)));
typedef long One __attribute__((vector_size(8)));

typedef int Loose __attribute__((vector_size(16), aligned(4), may_alias));

struct holder {
  char tag;
  Pair pair;
  Wide wide;
};

__attribute__((noinline)) struct holder step(struct holder h, Pair p, One one) {
  h.pair += p;
  h.wide = h.wide * 2 + (int)one[0];
  return h;
}

int numbers[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
volatile int at = 1;

int main(void) {
  struct holder h = {1, {2, 3}, {4, 5, 6}};
  h = step(step(h, (Pair){at, 1}, (One){7}), h.pair, (One){at});
  *(Loose *)(numbers + at) += *(Loose *)(numbers + at + 4);
  printf("%d %d %d %d %d\n", h.pair[0], h.wide[2], h.wide[31], numbers[1], numbers[4]);
}
