#include <stdio.h>

static unsigned long power(unsigned long base, unsigned long exponent, unsigned long modulus) {
  unsigned __int128 result = 1;
  for (; exponent; exponent /= 2, base = (unsigned __int128)base * base % modulus)
    if (exponent & 1) result = result * base % modulus;
  return result;
}

volatile int n = 33;

int main(void) {
  unsigned __int128 factorial = 1;
  for (int i = 2; i <= n; i++) factorial *= i;
  char text[40], *p = text + 39;
  *p = 0;
  for (; factorial; factorial /= 10) *--p = '0' + factorial % 10;
  printf("%s %lu\n", p, power(n, 1000003, 0xffffffffffffffc5));
}
