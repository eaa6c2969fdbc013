#include <stdio.h>

short global = 1;
volatile int step = 2;

int main(void) {
  short local = 2, array[3] = {3, 4, 5};
  static short kept = 6;
  short *table[5] = {&global, &local, array, array + 2, &kept};
  for (int i = 0; i < 13; i++) *table[i * step % 5] += *table[i % 5];
  printf("%d %d %d %d %d %d\n", global, local, array[0], array[1], array[2], kept);
}
