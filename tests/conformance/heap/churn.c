#include <stdio.h>
#include <stdlib.h>

volatile int rounds = 400;

int main(void) {
  unsigned char *blocks[16] = {0};
  size_t sizes[16] = {0};
  unsigned state = 1, hash = 0;
  for (int i = 0; i < rounds; i++) {
    state = state * 1664525 + 1013904223;
    int slot = state >> 28;
    if (blocks[slot]) hash = hash * 31 + blocks[slot][0] + blocks[slot][sizes[slot] - 1];
    free(blocks[slot]);
    sizes[slot] = 2 + (state >> 8) % 3000;
    blocks[slot] = malloc(sizes[slot]);
    blocks[slot][0] = i;
    blocks[slot][sizes[slot] - 1] = state >> 16;
  }
  for (int i = 0; i < 16; i++) free(blocks[i]);
  printf("%u\n", hash);
}
