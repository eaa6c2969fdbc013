#include <math.h>
#include <stdio.h>

volatile double values[] = {0, -1.5, 2.5, 1e-5, 123456789.125, 1e22, INFINITY};

int main(void) {
  for (int i = 0; i < 7; i++) {
    double x = values[i];
    printf("%f %.0f %e %.2E %g %#.3g %a %+012.3f %-9.1f|\n", x, x, x, x, x, x, x, x, x);
  }
}
