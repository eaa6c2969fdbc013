/* The steps of the conjugate-gradient method, for a sparse matrix in compressed rows.
   Each dot product is summed by the loop that makes its vector, and is read by the next kernel from a buffer. */
#include <oclkit/kernel.h>

/* q = A p, and p . q */
OCL_KERNEL void multiply(ocl_index row, const int *starts, const int *columns, const double *values, const double *p,
                         double *q, OCL_SUM double *pq) {
  double sum = 0;
  for (int k = starts[row]; k < starts[row + 1]; ++k) sum += values[k] * p[columns[k]];
  q[row] = sum;
  *pq += p[row] * sum;
}

/* Moves x along p, and updates the residual r and r . r */
OCL_KERNEL void descend(ocl_index i, const double *rr, const double *pq, const double *p, const double *q, double *x,
                        double *r, OCL_SUM double *new_rr) {
  const double alpha = *rr / *pq;
  x[i] += alpha * p[i];
  r[i] -= alpha * q[i];
  *new_rr += r[i] * r[i];
}

/* The next direction */
OCL_KERNEL void turn(ocl_index i, const double *rr, const double *new_rr, const double *r, double *p) {
  p[i] = r[i] + *new_rr / *rr * p[i];
}

/* With no index it runs once. A sum adds to what its buffer holds, so each starts from zero. */
OCL_KERNEL void next_iteration(double *rr, double *new_rr, double *pq) {
  *rr = *new_rr;
  *new_rr = *pq = 0;
}
