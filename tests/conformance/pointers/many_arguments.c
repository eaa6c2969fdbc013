/* Every mix of spaces reaches one function, which cloning must survive. */
#include <stdio.h>

int g[4] = {1, 2, 3, 4};

__attribute__((noinline)) void mix(int *a, int *b, int *c, int *d) { *a += *b * 2 - *c + (*d & 7); }

__attribute__((noinline)) void twice(int *a, int *b, int *c, int *d) {
  mix(a, b, c, d);
  mix(b, c, d, a);
  mix(d, a, a, b);
}

__attribute__((noinline)) void again(int *a, int *b, int *c, int *d) {
  twice(a, b, c, d);
  twice(c, a, b, d);
  twice(a, a, d, c);
}

int main(void) {
  int l[4] = {5, 6, 7, 8};
  again(g, l, g + 1, l + 1);
  again(l + 2, l + 3, g + 2, l);
  again(g + 3, g, l, g + 1);
  for (int i = 0; i < 4; i++) printf("%d %d\n", g[i], l[i]);
}
