#include <math.h>
#include <stdio.h>

volatile double inputs[] = {7.5, -7.5, 5, 1000.25};

int main(void) {
  for (int i = 0; i < 4; i++) {
    double x = inputs[i];
    int q, qf;
    double r = remquo(x, 2, &q);
    float rf = remquof(x, -0.75f, &qf);
    printf("%a %a %a %a %a %d %a %d\n", fmod(x, 2), fmodf(x, 0.3f), remainder(x, 3), remainderf(x, 2), r, q % 8, rf,
           qf % 8);
  }
}
