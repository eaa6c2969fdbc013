#include <stdio.h>
#include <stdlib.h>

volatile int n = 1000;

int main(void) {
  int *items = NULL, capacity = 0;
  for (int i = 0; i < n; i++) {
    if (i == capacity) items = realloc(items, (capacity = capacity * 3 / 2 + 1) * sizeof *items);
    items[i] = i < 2 ? 1 : (items[i - 1] + items[i / 2]) % 1009;
  }
  printf("%d ", items[n - 1]);
  items = realloc(items, 10 * sizeof *items);
  printf("%d\n", items[9]);
  free(items);
}
