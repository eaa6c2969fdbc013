#define _GNU_SOURCE
#include <math.h>
#include <stdio.h>

volatile double input = 0.6;

int main(void) {
  double s, c;
  float sf, cf;
  int sign;
  sincos(input, &s, &c);
  sincosf(input, &sf, &cf);
  double size = lgamma_r(-input, &sign);
  printf("%.10f %.10f %.3f %.3f %.10f %.3f %.7f %d %.10f\n", s, c, sf, cf, exp10(input), exp10f(input), size, sign,
         sin(M_PI * input));
}
