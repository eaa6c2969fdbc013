/* Multiplies two matrices on the device, and checks the product on the host. */
#include "OclWrapperC.h"
#include <stdio.h>

enum { N = 64 };
static float a[N][N], b[N][N], c[N][N];

int main(void) {
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++) a[row][column] = (row + column) % 7, b[row][column] = row * column % 5;

  int64_t ocl, buffers[3];
  int bytes = sizeof a, n = N, last = 3, global = N * N, local = 0;
  float milliseconds;
  oclinitc_(&ocl, "matrix.cl", "multiply");
  oclmakereadbufferptrc_(&ocl, &buffers[0], &bytes, a);
  oclmakereadbufferptrc_(&ocl, &buffers[1], &bytes, b);
  oclmakewritebufferc_(&ocl, &buffers[2], &bytes);
  for (int position = 0; position < last; position++) oclsetarrayargc_(&ocl, &position, &buffers[position]);
  oclsetintconstargc_(&ocl, &last, &n);
  runoclc_(&ocl, &global, &local, &milliseconds);
  oclreadbufferc_(&ocl, &buffers[2], &bytes, c);

  int wrong = 0;
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++) {
      float sum = 0;
      for (int k = 0; k < N; k++) sum += a[row][k] * b[k][column];
      wrong += sum != c[row][column];
    }
  printf("%d wrong elements, %g ms\n", wrong, milliseconds);
  return wrong != 0;
}
