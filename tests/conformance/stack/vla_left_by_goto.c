#include <stdio.h>

volatile int size = 500;

__attribute__((noinline)) void touch(char *p, int n, int value) { p[0] = p[n - 1] = value; }

int main(void) {
  int round = 0, total = 0;
  char outer[size];
  touch(outer, size, 9);
again: {
  char inner[size + round % 7];
  touch(inner, sizeof inner, round % 100);
  total += inner[0];
  if (++round < 3000) goto again;
}
  printf("%d %d\n", total, outer[size - 1]);
}
