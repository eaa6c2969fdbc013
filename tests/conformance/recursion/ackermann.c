#include <stdio.h>

static int calls;

static int ackermann(int m, int n) {
  calls++;
  return !m ? n + 1 : !n ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
}

volatile int m = 3, n = 2;

int main(void) {
  int result = ackermann(m, n);
  printf("%d %d\n", result, calls);
}
