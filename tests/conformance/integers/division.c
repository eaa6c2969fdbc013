#include <limits.h>
#include <stdio.h>

volatile long values[] = {7, -7, INT_MAX, INT_MIN + 1, LONG_MAX, LONG_MIN + 1};

int main(void) {
  for (int i = 0; i < 6; i++)
    for (int j = 0; j < 4; j++) {
      long a = values[i], b = values[j];
      printf("%ld %ld %lu %lu %d %d %u %ld %ld\n", a / b, a % b, (unsigned long)a / b, (unsigned long)a % b,
             (int)a / (int)b, (int)a % (int)b, (unsigned)a / (unsigned)b, a / 8, a % 10);
    }
}
