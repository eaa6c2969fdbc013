#include <stdio.h>
#include <stdlib.h>

volatile double values[] = {0.1, 2.5, -1e-7, 999999.5, 1e100, 5e-324};

int main(void) {
  char text[200];
  for (int i = 0; i < 6; i++) {
    double x = values[i];
    int n = snprintf(text, sizeof text, "%.0f %.20e %g %a", x, x, x, x);
    printf("%d %s\n", n, text);
    sprintf(text, "%.17g", x);
    printf("%d\n", strtod(text, NULL) == x);
  }
}
