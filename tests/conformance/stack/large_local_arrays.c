#include <stdio.h>

volatile int stride = 97;

int main(void) {
  int zeros[1500] = {0}, some[300] = {1, 2, 3, [299] = 4};
  for (int i = 0; i < 300; i++) zeros[i * stride % 1500] += some[i] + i;
  unsigned hash = 0;
  for (int i = 0; i < 1500; i++) hash = hash * 33 + zeros[i];
  printf("%u\n", hash);
}
