/* Uses no double, not even to print. */
#include <complex.h>
#include <stdio.h>

static void show(float complex z) {
  union {
    float complex z;
    unsigned u[2];
  } bits = {z};

  printf("%x %x\n", bits.u[0], bits.u[1]);
}

volatile float parts[] = {1.1f, -2.3f, 0.7f, 5e3f, 1e30f};

int main(void) {
  for (int i = 0; i < 4; i++) {
    float complex a = CMPLXF(parts[i], parts[i + 1]), b = CMPLXF(parts[2], parts[3 - i]);
    show(a + b);
    show(a * b);
    show(a / b);
    show(b / a);
  }
}
