#include <stdio.h>

_Thread_local int counter = 5;
static __thread char text[8];

__attribute__((noinline)) int *where(void) { return &counter; }

int main(void) {
  for (volatile int i = 0; i < 3; i++) text[i] = 'a' + (*where())++;
  printf("%d %s\n", counter, text);
}
