/* A device must not trap on, or hoist, the operations that the guards skip. */
#include <limits.h>
#include <stdio.h>

volatile int divisors[] = {0, -1, 7, 0};

int main(void) {
  int *volatile nothing = NULL;
  for (int i = 0; i < 4; i++) {
    int d = divisors[i], *p = i == 2 ? &d : nothing;
    printf("%d %d\n", d && d != -1 ? INT_MIN / d : 0, p ? *p : -1);
  }
}
