#include <stdint.h>
#include <stdio.h>

long global[4] = {1, 2, 3, 4};
static const long constant[4] = {5, 6, 7, 8};

int main(void) {
  long local[4] = {9, 10, 11, 12};
  volatile uintptr_t addresses[] = {(uintptr_t)global, (uintptr_t)constant, (uintptr_t)local};
  for (int i = 0; i < 3; i++) printf("%ld\n", *(const long *)(addresses[i] + (i + 1) * sizeof(long)));
  *(long *)addresses[2] = 99;
  printf("%ld\n", local[0]);
}
