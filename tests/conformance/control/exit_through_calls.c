#include <stdio.h>
#include <stdlib.h>

volatile int limit = 3;

__attribute__((noinline)) _Noreturn void finish(int status) {
  printf("no newline");
  exit(status);
}

__attribute__((noinline)) int step(int i) {
  if (i == limit) finish(256 + i);
  return i * 2;
}

int (*volatile call)(int) = step;

int main(void) {
  for (int i = 0;; i++) printf("%d\n", call(i));
}
