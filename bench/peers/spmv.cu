__global__ void spmv(const int *__restrict__ start, const int *__restrict__ column, const double *__restrict__ value,
                     const double *__restrict__ x, double *__restrict__ y) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  double sum = 0;
  for (int k = start[row], end = start[row + 1]; k < end; k++) sum += value[k] * x[column[k]];
  y[row] = sum;
}
