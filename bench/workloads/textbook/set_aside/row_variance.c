/* The mean and the sample variance of each row, in two passes. */
#include <oclkit/kernel.h>

OCL_KERNEL void row_variance(ocl_index i, int columns, const double *samples, double *mean, double *variance) {
  const double *row = samples + i * columns;
  double sum = 0;
  for (int j = 0; j < columns; j++) sum += row[j];
  mean[i] = sum / columns;
  double squares = 0;
  for (int j = 0; j < columns; j++) squares += (row[j] - mean[i]) * (row[j] - mean[i]);
  variance[i] = squares / (columns - 1);
}
