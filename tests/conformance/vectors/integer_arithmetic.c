#include <stdio.h>

typedef int Ints __attribute__((vector_size(16)));
typedef unsigned Words __attribute__((vector_size(16)));

static void show(Ints v) { printf("%d %d %d %d\n", v[0], v[1], v[2], v[3]); }

volatile Ints left = {10, -20, 30, -47}, right = {3, 5, -7, 2};

int main(void) {
  Ints a = left, b = right;
  show(a + b);
  show(a - 1);
  show(a * b);
  show(a / b);
  show(a % b);
  show(-a ^ ~b);
  show(a >> (b & 3));
  show((Ints)((Words)a >> 28 << 1));
}
