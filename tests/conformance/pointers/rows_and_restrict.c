#include <stdio.h>

volatile int scale = 3;
int global[3][4];

__attribute__((noinline)) void scaled(int (*restrict to)[4], int (*restrict from)[4], int rows) {
  for (; rows--; to++, from++)
    for (int i = 0; i < 4; i++) (*to)[i] = i[*from] * scale + rows;
}

int main(void) {
  int local[3][4] = {{1, 2}, {3}, {4, 5, 6, 7}};
  scaled(global, local, 3);
  scaled(local, global + 1, 2);
  for (int i = 0; i < 12; i++) printf("%d %d\n", global[i / 4][i % 4], local[i / 4][i % 4]);
}
