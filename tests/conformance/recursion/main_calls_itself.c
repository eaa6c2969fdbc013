#include <stdio.h>

int depth;
volatile int limit = 3;

int main(void) {
  int mine = ++depth, below = mine < limit ? main() : 0;
  printf("%d %d\n", mine, below);
  return mine + below;
}
