/* Solves one tridiagonal system for each column, by the Thomas algorithm. a is below the diagonal b, and c is above. */
#include <oclkit/kernel.h>

OCL_KERNEL void tridiagonal(ocl_index j, int n, int columns, const double a[n][columns], const double b[n][columns],
                            const double c[n][columns], const double d[n][columns], double work[n][columns],
                            double x[n][columns]) {
  work[0][j] = c[0][j] / b[0][j];
  x[0][j] = d[0][j] / b[0][j];
  for (int k = 1; k < n; k++) {
    double m = 1 / (b[k][j] - a[k][j] * work[k - 1][j]);
    work[k][j] = c[k][j] * m;
    x[k][j] = (d[k][j] - a[k][j] * x[k - 1][j]) * m;
  }
  for (int k = n - 2; k >= 0; k--) x[k][j] -= work[k][j] * x[k + 1][j];
}
