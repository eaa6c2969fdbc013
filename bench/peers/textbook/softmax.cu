// A block holds its row in registers, so each element is loaded once and has one exponential.
#include "support.cuh"

constexpr int longest_softmax = 4096;

struct Larger {
  __device__ float operator()(float a, float b) const { return fmaxf(a, b); }
};

template <int threads>
__global__ void __launch_bounds__(threads)
    softmax(int, int columns, const float4 *__restrict__ x, float4 *__restrict__ y) {
  constexpr int items = longest_softmax / 4 / threads;
  const int quads = columns / 4, row = blockIdx.x * quads;
  float4 own[items];
  float largest = -INFINITY, sum = 0;
#pragma unroll
  for (int k = 0; k < items; k++) {
    const int j = k * threads + threadIdx.x;
    own[k] = j < quads ? x[row + j] : make_float4(-INFINITY, -INFINITY, -INFINITY, -INFINITY);
  }
#pragma unroll
  for (const float4 &v : own) largest = fmaxf(largest, fmaxf(fmaxf(v.x, v.y), fmaxf(v.z, v.w)));
  largest = combined<threads>(largest, Larger());
#pragma unroll
  for (float4 &v : own) {
    v = make_float4(expf(v.x - largest), expf(v.y - largest), expf(v.z - largest), expf(v.w - largest));
    sum += v.x + v.y + v.z + v.w;
  }
  const float scale = 1 / combined<threads>(sum);
#pragma unroll
  for (int k = 0; k < items; k++) {
    const int j = k * threads + threadIdx.x;
    if (j < quads) y[row + j] = make_float4(own[k].x * scale, own[k].y * scale, own[k].z * scale, own[k].w * scale);
  }
}

template <int threads> static const char *start_softmax(const size_t extent[3], void **arguments) {
  if (argument<int>(arguments, 0) > longest_softmax) return "a row does not fit in a block's registers";
  return start(softmax<threads>, extent[0], threads, extent, arguments);
}

EXPORTED BenchVariant softmax_variants[] = {{"128 threads for each row", start_softmax<128>},
                                            {"256 threads for each row", start_softmax<256>},
                                            {"512 threads for each row", start_softmax<512>},
                                            {}};
