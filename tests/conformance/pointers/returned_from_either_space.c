#include <stdio.h>

int global = 5;

__attribute__((noinline)) int *larger(int *a, int *b) { return *a > *b ? a : b; }

volatile int start = 9;

int main(void) {
  int local = start;
  for (int i = 0; i < 5; i++) {
    *larger(&global, &local) -= 3;
    printf("%d %d\n", global, local);
  }
}
