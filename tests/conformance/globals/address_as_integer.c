#include <stdint.h>
#include <stdio.h>

int target[3] = {4, 5, 6};
uintptr_t address = (uintptr_t)&target[1];

struct __attribute__((packed)) {
  char tag;
  int *p;
} misaligned = {1, target + 2};

union {
  int *p;
  long bits;
} either = {target};

volatile int none = 0;

int main(void) {
  address += none;
  misaligned.p += none;
  either.bits += none;
  printf("%d %d %d\n", *(int *)address, *misaligned.p, *either.p);
}
