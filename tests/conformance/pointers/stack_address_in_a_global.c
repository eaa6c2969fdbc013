#include <stdio.h>

int *current;
volatile int amount = 3;

__attribute__((noinline)) void bump(void) { *current += amount; }

__attribute__((noinline)) int inner(void) {
  int mine = 100, *saved = current;
  current = &mine;
  bump();
  current = saved;
  bump();
  return mine;
}

int main(void) {
  int mine = 1;
  current = &mine;
  int result = inner();
  bump();
  current = NULL;
  printf("%d %d\n", mine, result);
}
