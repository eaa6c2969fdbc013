#include <stdio.h>
#include <stdlib.h>

static int dive(int n) {
  if (!n) {
    puts("bottom");
    exit(42);
  }
  printf("%d\n", dive(n - 1));
  return n;
}

volatile int n = 12;

int main(void) {
  dive(n);
  puts("not reached");
}
