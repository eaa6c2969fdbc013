#include <math.h>
#include <stdio.h>

volatile double inputs[] = {1, -0.75, 12345.678, 1e-30};

int main(void) {
  for (int i = 0; i < 4; i++) {
    double x = inputs[i], whole, part = modf(x, &whole);
    float y = x, wholef, partf = modff(y, &wholef);
    int e, ef;
    double m = frexp(x, &e);
    float mf = frexpf(y, &ef);
    printf("%a %d %a %d %a %a %a %a\n", m, e, mf, ef, whole, part, wholef, partf);
    printf("%d %d %g %a %a %a %a %a\n", ilogb(x), ilogbf(y), logb(x), ldexp(x, e), scalbnf(y, 3), nextafter(x, 0),
           nextafterf(y, 9), copysign(2, x));
  }
}
