#include <math.h>
#include <stdio.h>

volatile float values[] = {NAN, -INFINITY, -0.0f, 0, 1};

int main(void) {
  for (int i = 0; i < 5; i++) {
    for (int j = 0; j < 5; j++) {
      float a = values[i], b = values[j];
      printf("%d%d%d%d%d%d%d%d%d%d ", a < b, a <= b, a == b, a != b, !(a > b), !(a >= b), isunordered(a, b),
             islessgreater(a, b), !islessgreater(a, b), !!signbit(a < b ? a : b));
    }
    printf("%d\n", !values[i]);
  }
}
