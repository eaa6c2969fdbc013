#include <stdio.h>

static const int table[4] = {1, 2, 3, 4};
int state[4] = {10, 20, 30, 40};
volatile int count = 4;

__attribute__((noinline)) int sum(const int *p, int n) {
  int total = 0;
  while (n--) total += *p++;
  return total;
}

int main(void) {
  int local[4] = {count, 200, 300, 400};
  printf("%d %d %d\n", sum(table, count), sum(state, count), sum(local, count));
}
