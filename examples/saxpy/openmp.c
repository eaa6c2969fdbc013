/* The same loop under an OpenMP directive. */
#include <omp.h>
#include <stdio.h>

enum { count = 1000 };

int main(void) {
  float x[count], y[count];
  int on_device = 0;
  for (int i = 0; i < count; ++i) x[i] = 1, y[i] = 2;

#pragma omp target teams distribute parallel for map(to : x) map(tofrom : y, on_device)
  for (int i = 0; i < count; ++i) {
    y[i] += 3 * x[i];
    if (i == 0) on_device = !omp_is_initial_device();
  }
  printf("%.1f on %s\n", y[count - 1], on_device ? "a device" : "the host");
}
