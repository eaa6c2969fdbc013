#include <stdio.h>
#include <stdlib.h>

volatile int status = 0;

__attribute__((noinline)) void leave(void) {
  if (!status) exit(status);
}

int main(void) {
  puts("before");
  leave();
  puts("after");
  return 1;
}
