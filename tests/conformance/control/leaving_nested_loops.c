#include <stdio.h>

volatile int target = 47;

int main(void) {
  int i, j, k = 0, skipped = 0;
  for (i = 0; i < 9; i++) {
    for (j = 0; j < 9; j++) {
      if (j > i) goto next;
      k = 0;
      do {
        switch (k) {
        case 1: skipped++; continue;
        case 4: break;
        default:
          if (i * j + k == target) goto found;
        }
        if (k == j) break;
      } while (++k < 7);
    }
  next:;
  }
  puts("none");
found:
  printf("%d %d %d %d\n", i, j, k, skipped);
}
