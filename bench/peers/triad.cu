__global__ void triad(double scalar, const double *__restrict__ b, const double *__restrict__ c,
                      double *__restrict__ a) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  a[i] = b[i] + scalar * c[i];
}
