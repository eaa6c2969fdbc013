#include <stdatomic.h>
#include <stdio.h>

atomic_uchar bytes[7];
atomic_short halves[3];
volatile int n = 50;

int main(void) {
  for (int i = 0; i < n; i++) {
    bytes[i % 7] += 91;
    halves[i % 3] -= 3000;
    unsigned char expected = 17;
    atomic_compare_exchange_strong(&bytes[i * 3 % 7], &expected, 255);
  }
  for (int i = 0; i < 7; i++) printf("%d %d\n", bytes[i], halves[i % 3]);
}
