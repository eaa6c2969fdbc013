#include <stdio.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

volatile int n = 50;

int main(void) {
  int items[50];
  for (int i = 0; i < n; i++) items[i] = i * 73 % 97;
  qsort(items, n, sizeof *items, ascending);
  for (int key = 0; key < 12; key++) {
    int *found = bsearch(&key, items, n, sizeof *items, ascending);
    printf("%d %td\n", items[key * 4], found ? found - items : -1);
  }
}
