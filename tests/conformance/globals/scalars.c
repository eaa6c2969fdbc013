#include <stdbool.h>
#include <stdio.h>

signed char tiny = -5;
unsigned short small = 65000;
int zero;
long large = -5000000000;
bool flag = true;
float ratio = 2.5f;
volatile int step = 7;

__attribute__((noinline)) void change(void) {
  tiny *= step;
  small += 1000;
  zero -= step;
  large /= step;
  flag = !flag;
  ratio *= step;
}

int main(void) {
  for (int i = 0; i < 3; i++) {
    printf("%d %u %d %ld %d %d\n", tiny, small, zero, large, flag, (int)ratio);
    change();
  }
}
