/* Eight vectors of sums stay in registers, and share each tap. */
#include "../support.h"

void fir_loop(ptrdiff_t n, void *const *arguments) {
  enum { vectors = 8, block = vectors * lanes };
  const int taps = SCALAR(int, 0);
  const float *h = arguments[1], *x = (float *)arguments[2] + taps - 1;
  float *y = arguments[3];
#pragma omp parallel for
  for (ptrdiff_t i = 0; i < n / block * block; i += block) {
    Floats sum[vectors];
    for (int v = 0; v < vectors; v++) sum[v] = (Floats){0};
    for (int k = 0; k < taps; k++)
      for (int v = 0; v < vectors; v++) sum[v] += h[k] * ((const Floats *)(x + i - k))[v];
    for (int v = 0; v < vectors; v++) ((Floats *)(y + i))[v] = sum[v];
  }
  for (ptrdiff_t i = n / block * block; i < n; i++) {
    float sum = 0;
    for (int k = 0; k < taps; k++) sum += h[k] * x[i - k];
    y[i] = sum;
  }
}
