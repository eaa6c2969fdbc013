#include <limits.h>
#include <stdio.h>

__attribute__((noinline)) int classify(long x) {
  int r = 0;
  switch (x) {
  case LONG_MIN: r += 1;
  default: r += 2;
  case 1L << 32: r += 4; break;
  case -1: r += 8;
  case 10 ... 2000: r += 16; break;
  case 0xffffffff: r = 32;
  case 0:;
  }
  return r;
}

volatile long inputs[] = {LONG_MIN, 5, 1L << 32, -1, 10, 2000, 2001, 0xffffffff, 0};

int main(void) {
  for (int i = 0; i < 9; i++) printf("%d\n", classify(inputs[i]));
}
