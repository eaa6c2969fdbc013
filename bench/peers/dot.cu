// The block's sum, in its first thread.
static __device__ double add_up(double sum) {
  __shared__ double warps[32];
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  if (threadIdx.x % 32 == 0) warps[threadIdx.x / 32] = sum;
  __syncthreads();
  sum = threadIdx.x < blockDim.x / 32 ? warps[threadIdx.x] : 0;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  return sum;
}

__global__ void dot(const double *__restrict__ x, const double *__restrict__ y, double *, int n,
                    double *__restrict__ partials) {
  double sum = 0;
  int stride = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) sum += x[i] * y[i];
  sum = add_up(sum);
  if (threadIdx.x == 0) partials[blockIdx.x] = sum;
}

__global__ void dot_second_stage(int count, const double *__restrict__ partials, double *__restrict__ total) {
  double sum = 0;
  for (int i = threadIdx.x; i < count; i += blockDim.x) sum += partials[i];
  sum = add_up(sum);
  if (threadIdx.x == 0) *total += sum;
}
