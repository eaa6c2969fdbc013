#include <stdio.h>
#include <stdlib.h>
#include <string.h>

volatile size_t size = 300;

int main(void) {
  for (int round = 0; round < 4; round++) {
    unsigned char *volatile p = calloc(size, 1);
    int total = 0;
    for (size_t i = 0; i < size; i++) total += p[i];
    memset(p, 255, size);
    printf("%d %d\n", total, p[size - 1]);
    free(p);
  }
}
