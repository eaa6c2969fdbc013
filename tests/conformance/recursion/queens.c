#include <stdio.h>
#include <stdlib.h>

static int place(signed char *columns, int row, int n) {
  if (row == n) return 1;
  int found = 0;
  for (int c = 0; c < n; c++) {
    int r = 0;
    while (r < row && columns[r] != c && abs(columns[r] - c) != row - r) r++;
    if (r < row) continue;
    columns[row] = c;
    found += place(columns, row + 1, n);
  }
  return found;
}

volatile int n = 6;

int main(void) {
  signed char columns[8];
  printf("%d\n", place(columns, 0, n));
}
