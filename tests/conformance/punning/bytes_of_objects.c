#include <stdio.h>

__attribute__((noinline)) void reverse(void *object, size_t size) {
  for (unsigned char *a = object, *b = a + size - 1; a < b; a++, b--) {
    unsigned char held = *a;
    *a = *b;
    *b = held;
  }
}

volatile int seed = 0x11223344;
short global[3] = {1, 2, 3};

int main(void) {
  int i = seed;
  long l = seed;
  reverse(&i, sizeof i);
  reverse(&l, sizeof l);
  reverse(global, sizeof global);
  printf("%x %lx %x %x\n", i, l, global[0], global[2]);
}
