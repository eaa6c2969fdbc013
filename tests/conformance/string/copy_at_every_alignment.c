#include <stdio.h>
#include <string.h>

unsigned char global[64];
volatile int limit = 20;

int main(void) {
  unsigned char local[64];
  unsigned hash = 0;
  for (int i = 0; i < 64; i++) local[i] = i;
  for (int offset = 0; offset < 9; offset++)
    for (int size = 0; size < limit; size += 3) {
      memset(global + offset, size, size + 9);
      memcpy(global + 8, local + offset, size);
      memcpy(local + 32 + offset, global, size);
      for (int i = 0; i < 64; i++) hash = hash * 31 + global[i] + local[i];
    }
  printf("%u\n", hash);
}
