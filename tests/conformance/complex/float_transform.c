#include <complex.h>
#include <math.h>
#include <stdio.h>

volatile int size = 8;

int main(void) {
  float complex signal[8];
  int n = size;
  for (int i = 0; i < n; i++) signal[i] = i * i % 5 + I * (i % 3);
  for (int k = 0; k < n; k++) {
    float complex sum = 0;
    for (int i = 0; i < n; i++) sum += signal[i] * cexpf(-6.2831853f * I * (i * k % n) / (float)n);
    printf("%d %d\n", (int)rintf(crealf(sum) * 10), (int)rintf(cabsf(csqrtf(sum)) * 10));
  }
}
