#include <stdio.h>
#include <stdlib.h>

volatile int size = 9;

int main(void) {
  int n = size;
  long **rows = malloc(n * sizeof *rows);
  for (int i = 0; i < n; i++) {
    rows[i] = malloc((i + 1) * sizeof **rows);
    for (int j = 0; j <= i; j++) rows[i][j] = j && j < i ? rows[i - 1][j - 1] + rows[i - 1][j] : 1;
  }
  for (int j = 0; j < n; j++) printf("%ld ", rows[n - 1][j]);
  puts("");
  while (n--) free(rows[n]);
  free(rows);
}
