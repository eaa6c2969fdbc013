#include <math.h>
#include <stdio.h>

volatile double zero = 0, one = 1;

int main(void) {
  printf("%g %g %g %g %g %g %g\n", log(zero), exp(one * 1000), exp(-one * 1000), pow(zero, zero), pow(-zero, -one),
         sqrt(-zero), sin(-zero));
  printf("%d %d %d %d\n", !!isnan(sqrt(-one)), !!isnan(log(-one)), !!isnan(acos(2 * one)), !!isnan(fmod(one, zero)));
}
