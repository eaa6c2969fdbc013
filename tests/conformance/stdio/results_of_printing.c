#include <stdio.h>

volatile int n = 12345;

int main(void) {
  int a = printf("%d%% of %s\n", n, "it"), b = printf("%s", ""), c = putchar('x'), d = puts("") >= 0,
      e = fprintf(stdout, "%8d\n", n);
  printf("%d %d %d %d %d\n", a, b, c, d, e);
}
