#include <math.h>
#include <stdio.h>

typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef unsigned char Bytes __attribute__((vector_size(8)));

volatile Ints a = {1, 5, -3, 7}, b = {2, 5, -9, 0};
volatile Floats f = {1, NAN, -1, 0};
volatile Bytes c = {0, 200, 100, 255, 1, 2, 3, 128};

int main(void) {
  Ints less = a < b, smaller = (a & less) | (b & ~less), positive = f > 0, unequal = f != f;
  Bytes high = (Bytes)(c >= 128);
  for (int i = 0; i < 4; i++) printf("%d %d %d %d %d\n", less[i], smaller[i], positive[i], unequal[i], high[i * 2 + 1]);
}
