#include <stdio.h>

typedef int Ints __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef long Longs __attribute__((vector_size(16)));
typedef signed char Bytes __attribute__((vector_size(4)));
typedef short Shorts __attribute__((vector_size(8)));

volatile Floats f = {1.9f, -2.9f, 300, 0};

int main(void) {
  Ints converted = __builtin_convertvector(f, Ints), bits = (Ints)f;
  Longs wide = (Longs)bits;
  Bytes narrow = __builtin_convertvector(converted, Bytes);
  Shorts extended = __builtin_convertvector(narrow, Shorts);
  Floats back = __builtin_convertvector(extended, Floats);
  printf("%d %x %lx %x %lx %d %lx\n", converted[1], bits[0], wide[1], (int)narrow, (long)extended, (int)back[2],
         (long)((__int128)wide >> 40));
}
