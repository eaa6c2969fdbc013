// Samples and taps are in shared memory. A thread has `sums` neighbouring results, and slides a window in registers.
// `sums` is an odd multiple of four, so that the threads' vector loads fall in different banks.
#include "../support.cuh"

constexpr int fir_threads = 128;

template <int sums>
__global__ void fir(int n, int taps, const float *__restrict__ h, const float *__restrict__ x, float *__restrict__ y) {
  extern __shared__ __align__(16) float staged[];
  const int padded = (taps + 3) / 4 * 4, first = blockIdx.x * fir_threads * sums, own = threadIdx.x * sums;
  float *reversed = staged, *samples = staged + padded;
  for (int k = threadIdx.x; k < padded; k += fir_threads) reversed[k] = k < taps ? h[taps - 1 - k] : 0;
#pragma unroll 4
  for (int i = threadIdx.x; i < fir_threads * sums + padded; i += fir_threads)
    samples[i] = first + i < n + taps - 1 ? x[first + i] : 0;
  __syncthreads();

  float sum[sums] = {}, window[sums + 4];
#pragma unroll
  for (int r = 0; r < sums; r += 4) unpack(samples + own + r, window + r);
#pragma unroll(sums / 4 + 1)
  for (int k = 0; k < padded; k += 4) {
    float tap[4];
    unpack(reversed + k, tap);
    unpack(samples + own + sums + k, window + sums);
#pragma unroll
    for (int c = 0; c < 4; c++)
#pragma unroll
      for (int r = 0; r < sums; r++) sum[r] += tap[c] * window[r + c];
#pragma unroll
    for (int r = 0; r < sums; r++) window[r] = window[r + 4];
  }
#pragma unroll
  for (int r = 0; r < sums; r += 4)
    if (first + own + r < n)
      *reinterpret_cast<float4 *>(y + first + own + r) = make_float4(sum[r], sum[r + 1], sum[r + 2], sum[r + 3]);
}

template <int sums> static const char *start_fir(const size_t extent[3], void **arguments) {
  const size_t floats = fir_threads * sums + 2 * (argument<int>(arguments, 0) + 3);
  return start(fir<sums>, blocks_for(extent[0], fir_threads * sums), fir_threads, extent, arguments, 4 * floats);
}

EXPORTED BenchVariant fir_variants[] = {{"4 results for each thread", start_fir<4>},
                                        {"12 results for each thread", start_fir<12>},
                                        {"20 results for each thread", start_fir<20>},
                                        {}};
