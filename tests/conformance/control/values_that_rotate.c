/* Each variable's next value is another's last, so the copies must be simultaneous. */
#include <stdio.h>

volatile int n = 11;

int main(void) {
  int a = 1, b = 2, c = 3, before = 0, i = 0, rounds = n;
  do {
    int held = a;
    a = b;
    b = c;
    c = held;
    before = i;
  } while (++i < rounds);
  printf("%d %d %d %d %d\n", a, b, c, before, i);
}
