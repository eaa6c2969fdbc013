#include <stdbool.h>
#include <stdio.h>
#include <string.h>

volatile int n = 200;

int main(void) {
  int size = n;
  bool composite[size];
  memset(composite, 0, sizeof composite);
  for (int i = 2; i < size; i++) {
    if (composite[i]) continue;
    printf("%d ", i);
    for (int j = i * i; j < size; j += i) composite[j] = true;
  }
  printf("%zu\n", sizeof composite);
}
