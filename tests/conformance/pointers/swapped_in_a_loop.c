#include <stdio.h>

int global[8] = {1, 2, 3, 4, 5, 6, 7, 8};
volatile int rounds = 5;

int main(void) {
  int local[8] = {0}, *from = global, *to = local;
  for (int round = 0; round < rounds; round++) {
    for (int i = 0; i < 8; i++) to[i] = from[i] + from[(i + 1) % 8];
    int *held = from;
    from = to;
    to = held;
  }
  for (int i = 0; i < 8; i++) printf("%d %d\n", global[i], local[i]);
}
