#include <complex.h>
#include <stdio.h>

static void show(double complex z) { printf("%a %a\n", creal(z), cimag(z)); }

volatile double parts[] = {1.1, -2.3, 0.7, 5e3};

int main(void) {
  double complex a = CMPLX(parts[0], parts[1]), b = CMPLX(parts[2], parts[3]);
  show(a + b);
  show(a - b);
  show(a * b);
  show(a / b);
  show(b / a);
  show(-conj(a) * 3);
  show(a / 7);
  printf("%d %d\n", a == b, a != conj(a));
}
