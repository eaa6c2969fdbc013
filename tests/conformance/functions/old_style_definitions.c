#include <stdio.h>

int later();
__attribute__((noinline)) long scale(c, s, p)
char c;
short s;
long *p;
{
  return c * s + *p;
}
__attribute__((noinline)) static int difference(a, b)
int a, b;
{
  return a - b;
}
volatile int x = 300;

int main(void) {
  long base = 5;
  printf("%ld %d %d\n", scale(x, -x, &base), difference(x, 1), later(x, "ab"));
}

int later(n, text)
int n;
char *text;
{
  return n + text[1];
}
