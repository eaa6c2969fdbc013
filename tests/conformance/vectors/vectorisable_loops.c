#include <stdio.h>

volatile int size = 100;
unsigned char bytes[100];
int words[100];

int main(void) {
  int n = size, sum = 0, largest = 0, any = 0;
  for (int i = 0; i < n; i++) bytes[i] = i * 37;
  for (int i = 0; i < n; i++) words[i] = bytes[i] > 99 ? bytes[i] * 3 : -bytes[n - 1 - i];
  for (int i = 0; i < n; i++) {
    sum += words[i];
    largest = words[i] > largest ? words[i] : largest;
    any |= words[i] == 333;
  }
  printf("%d %d %d\n", sum, largest, any);
}
