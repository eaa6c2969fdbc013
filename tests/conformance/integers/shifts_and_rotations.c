#include <stdio.h>

volatile unsigned long pattern = 0x8123456789abcdef;

int main(void) {
  for (volatile int n = 0; n < 64; n += 9) {
    unsigned long x = pattern;
    unsigned y = x;
    unsigned short s = x;
    unsigned char c = x;
    int k = n % 32;
    printf("%lx %lx %lx %x %x %lx %x %x %x\n", x << n, x >> n, (long)x >> n, (int)y >> k, (signed char)c >> k,
           x << n | x >> (-n & 63), y >> k | y << (-k & 31), (unsigned short)(s << k % 16 | s >> (-k & 15)),
           (unsigned char)(c << k % 8 | c >> (-k & 7)));
  }
}
