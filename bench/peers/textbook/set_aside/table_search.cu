// Blocks that stay resident keep the table in shared memory. A thread has four searches, without branches.
#include "../support.cuh"

__global__ void __launch_bounds__(1024)
    table_search(int n, int size, const float *__restrict__ all_knots, const float *__restrict__ all_values,
                 const float *__restrict__ x, float *__restrict__ y) {
  extern __shared__ float table[];
  float *knots = table, *values = table + size;
  for (int k = threadIdx.x; k < size; k += blockDim.x) knots[k] = all_knots[k], values[k] = all_values[k];
  __syncthreads();
  for (int i = 4 * (blockIdx.x * blockDim.x + threadIdx.x); i < n; i += 4 * gridDim.x * blockDim.x) {
    float sought[4], found[4];
    int low[4] = {};
    unpack(x + i, sought);
    for (int length = size - 1; length > 1; length -= length / 2)
#pragma unroll
      for (int c = 0; c < 4; c++) low[c] += knots[low[c] + length / 2] <= sought[c] ? length / 2 : 0;
#pragma unroll
    for (int c = 0; c < 4; c++) {
      const int k = low[c];
      found[c] = values[k] + (sought[c] - knots[k]) / (knots[k + 1] - knots[k]) * (values[k + 1] - values[k]);
    }
    *reinterpret_cast<float4 *>(y + i) = make_float4(found[0], found[1], found[2], found[3]);
  }
}

template <int threads> static const char *start_table_search(const size_t extent[3], void **arguments) {
  const int bytes = 2 * argument<int>(arguments, 0) * sizeof(float);
  int device = 0, units = 0;
  cudaError_t status = cudaGetDevice(&device);
  if (!status) status = cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, device);
  if (!status) status = cudaFuncSetAttribute(table_search, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  return status ? cudaGetErrorString(status) : start(table_search, 2 * units, threads, extent, arguments, bytes);
}

EXPORTED BenchVariant table_search_variants[] = {
    {"blocks of 512", start_table_search<512>}, {"blocks of 1024", start_table_search<1024>}, {}};
