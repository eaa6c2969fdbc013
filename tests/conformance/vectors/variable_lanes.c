#include <stdio.h>

typedef unsigned char Bytes __attribute__((vector_size(16)));
typedef long Longs __attribute__((vector_size(64)));

Longs global = {1, 2, 3, 4, 5, 6, 7, 8};
volatile int step = 5;

int main(void) {
  Bytes v = {0};
  for (int i = 0; i < 40; i++) {
    v[i * step % 16] += global[i % 8];
    v += v >> 3;
    global[v[i % 16] % 8] += i;
  }
  for (int i = 0; i < 16; i++) printf("%d %ld\n", v[i], global[i / 2]);
}
