/* Uses no double, not even to print. */
#include <math.h>
#include <stdio.h>

static void show(float x) { printf("%ld ", lroundf(x * 200)); }

volatile float input = 0.7f;

int main(void) {
  float x = input;
  show(sinf(x));
  show(cosf(x));
  show(tanf(x));
  show(asinf(x));
  show(acosf(x));
  show(atanf(x));
  show(atan2f(x, 2));
  show(sinhf(x));
  show(coshf(x));
  show(tanhf(x));
  show(asinhf(x));
  show(acoshf(1 + x));
  show(atanhf(x));
  show(expf(x));
  show(exp2f(x));
  show(expm1f(x));
  show(logf(x));
  show(log2f(x));
  show(log10f(x));
  show(log1pf(x));
  show(powf(x, 2.5f));
  show(cbrtf(x));
  show(hypotf(x, 1));
  show(erff(x));
  show(erfcf(x));
  show(tgammaf(x));
  show(lgammaf(x));
  puts("");
}
