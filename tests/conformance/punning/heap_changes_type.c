/* A driver's type-based alias analysis must not reorder these. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) uint32_t retype(void *a, void *b) {
  *(float *)a = 1;
  *(uint32_t *)b = 7;
  uint32_t seen;
  memcpy(&seen, a, 4);
  *(float *)a = 2;
  uint32_t after;
  memcpy(&after, b, 4);
  return seen + after;
}

int main(void) {
  void *volatile block = malloc(4);
  printf("%x\n", retype(block, block));
  free(block);
}
