#include <stdio.h>

int value = 3;
extern int missing(void) __attribute__((weak));
int tentative;
int tentative;

__attribute__((noinline)) int real(int x) { return x * value++; }

int other(int) __attribute__((alias("real")));

__attribute__((weak)) int fallback(int x) { return x + ++tentative; }

int main(void) {
  volatile int x = 5;
  int a = real(x), b = other(x);
  printf("%d %d %d %d\n", a, b, fallback(x), missing ? missing() : -1);
}
