#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

volatile double reals[] = {0.99, -0.99, 127.5, 2147483647.5, 4294967295.0, 9.2e18, 1.8e19};
volatile long integers[] = {-1, 16777217, 16777219, LONG_MAX, LONG_MIN, 0x20000000000001, 0x4000004000000001};

int main(void) {
  for (int i = 0; i < 7; i++) {
    double x = reals[i];
    long n = integers[i];
    printf("%lu %ld %u %d %d\n", (unsigned long)x, x < 9.21e18 ? (long)-x : 0, x < 5e9 ? (unsigned)x : 0,
           x < 128 ? (signed char)x : 0, (bool)x);
    printf("%a %a %a %a %a %a\n", (double)n, (double)(unsigned long)n, (float)n, (float)(unsigned long)n,
           (float)(unsigned)n, (float)(signed char)n);
  }
}
