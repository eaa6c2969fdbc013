#include <stdbool.h>
#include <stdio.h>

volatile int inputs[] = {0, 1, 2, 256};
bool seen[4];

int main(void) {
  for (int i = 0; i < 4; i++) {
    bool a = inputs[i], b = inputs[3 - i] & 3, c = a;
    c += b;
    c ^= a & !b;
    seen[i] = a != b;
    printf("%d %d %d %d %ld %d\n", a + b, c, a > b, ~(int)a, -(long)b, seen[i / 2]);
  }
}
