#include <stdbool.h>
#include <stdio.h>

volatile long inputs[] = {-1, 0x80, 0x8000, 0x80000000, 0x100000000};

int main(void) {
  for (int i = 0; i < 5; i++) {
    long x = inputs[i];
    printf("%d %d %ld %lu %d %d %d %d %d\n", (char)x, (short)x, (long)(int)x, (unsigned long)(unsigned)x, (bool)x,
           (int)x < 1U, (int)x < 1L, (unsigned)x > 5L, -(x > 0));
  }
}
