#include <stdio.h>

volatile int x = 2, y = 3, z = 5;

__attribute__((noinline)) void fill(int a, int b, int c, short cube[a][b][c]) {
  for (int i = 0; i < a * b * c; i++) cube[i / c / b][i / c % b][i % c] = i;
}

int main(void) {
  typedef short Plane[y][z];
  Plane cube[x];
  fill(x, y, z, cube);
  Plane *p = cube;
  y = 100;
  p++;
  printf("%zu %zu %d %d\n", sizeof cube, sizeof *p, (*p)[2][4], cube[0][1][3]);
}
