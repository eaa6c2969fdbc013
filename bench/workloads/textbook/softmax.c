/* Turns each row into probabilities. Subtracting the row's maximum keeps expf from overflowing. */
#include <math.h>
#include <oclkit/kernel.h>

OCL_KERNEL void softmax(ocl_index i, int columns, const float x[][columns], float y[][columns]) {
  float largest = x[i][0];
  for (int j = 1; j < columns; j++) largest = fmaxf(largest, x[i][j]);
  float sum = 0;
  for (int j = 0; j < columns; j++) sum += expf(x[i][j] - largest);
  for (int j = 0; j < columns; j++) y[i][j] = expf(x[i][j] - largest) / sum;
}
