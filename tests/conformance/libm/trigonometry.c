#include <math.h>
#include <stdio.h>

volatile double inputs[] = {0.3, -0.8, 0.95};

int main(void) {
  for (int i = 0; i < 3; i++) {
    double x = inputs[i];
    printf("%.10f %.10f %.10f %.10f %.10f %.10f %.10f\n", sin(x), cos(x * 100), tan(x), asin(x), acos(x), atan(x),
           atan2(x, -2));
  }
}
