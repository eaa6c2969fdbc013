/* The optimiser replaces these loops with products of 33 and 65 bits. */
#include <stdio.h>

volatile unsigned limit = 3000;

int main(void) {
  unsigned n = limit, sum = 0;
  unsigned long squares = 0, cubes = 0;
  for (unsigned i = 0; i < n; i++) sum += i * 1000003;
  for (unsigned long i = 0; i < n; i++) squares += i * i, cubes += i * i * i * 0x123456789;
  printf("%u %lu %lu\n", sum, squares, cubes);
}
