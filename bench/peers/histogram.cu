// Each block counts in bins of its own, and then adds them to the result.
__global__ void histogram(const float *__restrict__ samples, int *bins, int n, int *) {
  __shared__ int own[256];
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) own[bin] = 0;
  __syncthreads();
  int stride = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride) {
    int bin = (int)(samples[i] * 256);
    if (bin >= 0 && bin < 256) atomicAdd(&own[bin], 1);
  }
  __syncthreads();
  for (int bin = threadIdx.x; bin < 256; bin += blockDim.x) atomicAdd(&bins[bin], own[bin]);
}
