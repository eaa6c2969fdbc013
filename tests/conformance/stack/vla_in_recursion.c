#include <stdio.h>

static long determinant(int n, long m[n][n]) {
  if (n == 1) return m[0][0];
  long total = 0;
  for (int skip = 0; skip < n; skip++) {
    long minor[n - 1][n - 1];
    for (int r = 1; r < n; r++)
      for (int c = 0; c < n - 1; c++) minor[r - 1][c] = m[r][c + (c >= skip)];
    total += (skip % 2 ? -1 : 1) * m[0][skip] * determinant(n - 1, minor);
  }
  return total;
}

volatile int size = 5;

int main(void) {
  int n = size;
  long m[n][n];
  for (int i = 0; i < n * n; i++) m[i / n][i % n] = i * i * i % 17 - 8;
  printf("%ld\n", determinant(n, m));
}
