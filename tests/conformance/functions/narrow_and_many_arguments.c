#include <stdbool.h>
#include <stdio.h>

__attribute__((noinline)) signed char narrow(signed char a, unsigned char b, short c, unsigned short d, bool e) {
  return a + b + c + d + e;
}

__attribute__((noinline)) long many(int a, long b, char c, float d, int e, long f, short g, unsigned h, int i, float j,
                                    long k, unsigned char l) {
  return a + b * 2 + c * 3 + (long)d + e * 5 + f * 6 + g * 7 + h + i * 9 + (long)j + k * 11 + l;
}

volatile int x = -200;

int main(void) { printf("%d %ld\n", narrow(x, x, x * 300, x, x), many(x, x, x, x, x, x, x, x, x, x, x, x)); }
