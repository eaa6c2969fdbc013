#include <stdio.h>
#include <stdlib.h>

volatile unsigned seed = 2024;

int main(void) {
  for (int i = 0; i < 3; i++) printf("%d\n", rand());
  srand(seed);
  unsigned own = seed;
  srand48(seed);
  for (int i = 0; i < 40; i++) printf("%d %d %ld\n", rand(), rand_r(&own), lrand48());
}
