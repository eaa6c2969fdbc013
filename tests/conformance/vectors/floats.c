#include <stdio.h>

typedef float Floats __attribute__((vector_size(16)));
typedef double Doubles __attribute__((vector_size(32)));

volatile Floats f = {1.5f, -2, 0.1f, 9};
volatile Doubles d = {0.1, 2, -3, 1e10};

int main(void) {
  Floats a = f;
  Doubles b = d;
  a = a * a / (a + 3) - 1;
  b = -b / 3 + b * b;
  for (int i = 0; i < 4; i++) printf("%a %a\n", a[i], b[i]);
}
