#include <stdio.h>

static int add(int a, int b) { return a + b; }

static int subtract(int a, int b) { return a - b; }

static int multiply(int a, int b) { return a * b; }

static int (*const operations[])(int, int) = {add, subtract, multiply};
volatile int count = 7;

int main(void) {
  int value = 2;
  for (int i = 0; i < count; i++) printf("%d\n", value = operations[i % 3](value, i + 1));
}
