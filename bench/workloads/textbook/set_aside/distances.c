/* The Euclidean distance from each row of a to each row of b. */
#include <math.h>
#include <oclkit/kernel.h>

OCL_KERNEL void distances(ocl_index j, ocl_index i, int rows_of_b, int features, const float a[][features],
                          const float b[][features], float result[][rows_of_b]) {
  float sum = 0;
  for (int k = 0; k < features; k++) {
    float difference = a[i][k] - b[j][k];
    sum += difference * difference;
  }
  result[i][j] = sqrtf(sum);
}
