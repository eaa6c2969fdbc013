#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

volatile int a = -17, b = 5;

int main(void) {
  div_t d = div(a, b);
  ldiv_t l = ldiv(a * 10000000000, b + 2);
  printf("%d %d %ld %ld %d %ld %" PRIdMAX "\n", d.quot, d.rem, l.quot, l.rem, abs(a), labs(l.quot), imaxabs(a));
}
