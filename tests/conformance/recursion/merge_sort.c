#include <stdio.h>
#include <string.h>

static void sort(int *a, int n) {
  if (n < 2) return;
  int half = n / 2, merged[40];
  sort(a, half);
  sort(a + half, n - half);
  for (int i = 0, j = half, k = 0; k < n; k++) merged[k] = j == n || (i < half && a[i] <= a[j]) ? a[i++] : a[j++];
  memcpy(a, merged, n * sizeof *a);
}

int global[40];
volatile int n = 40;

int main(void) {
  int local[40];
  for (int i = 0; i < n; i++) global[i] = -(local[i] = i * 37 % 41);
  sort(global, n);
  sort(local, n);
  for (int i = 0; i < n; i++) printf("%d %d\n", global[i], local[i]);
}
