#include <stdio.h>

volatile struct {
  unsigned low : 4, : 2, high : 5;
  int : 0;
  signed char tiny : 2;
} v;

volatile int x = 29;

int main(void) {
  int a = v.low = x, b = v.high = x + 4, c = v.tiny = x + 1;
  v.low += 7;
  v.high--;
  v.high--;
  printf("%d %d %d %d %d\n", a, b, c, v.low, v.high);
}
