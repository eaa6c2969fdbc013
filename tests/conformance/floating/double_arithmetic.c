#include <math.h>
#include <stdio.h>

volatile double values[] = {1, 3, -0.1, 1e100, 4.9e-310};

int main(void) {
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 5; j++) {
      double a = values[i], b = values[j];
      printf("%a %a %a %a %a %a\n", a + b, a - b, a * b, a / b, sqrt(fabs(a)), -a);
    }
}
