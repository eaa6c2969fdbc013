// A block holds its row in registers, so each element is loaded once.
#include "../support.cuh"

constexpr int longest_variance = 1536;

template <int threads>
__global__ void row_variance(int, int columns, const double2 *__restrict__ samples, double *__restrict__ mean,
                             double *__restrict__ variance) {
  constexpr int items = longest_variance / 2 / threads;
  const int pairs = columns / 2, lane = threadIdx.x;
  double2 own[items];
  double sum = 0, squares = 0;
#pragma unroll
  for (int k = 0; k < items; k++) {
    own[k] = k * threads + lane < pairs ? samples[blockIdx.x * pairs + k * threads + lane] : make_double2(0, 0);
    sum += own[k].x + own[k].y;
  }
  const double average = combined<threads>(sum) / columns;
#pragma unroll
  for (int k = 0; k < items; k++) {
    const double first = own[k].x - average, second = own[k].y - average;
    if (k * threads + lane < pairs) squares += first * first + second * second;
  }
  squares = combined<threads>(squares);
  if (lane == 0) mean[blockIdx.x] = average, variance[blockIdx.x] = squares / (columns - 1);
}

template <int threads> static const char *start_row_variance(const size_t extent[3], void **arguments) {
  if (argument<int>(arguments, 0) > longest_variance) return "a row does not fit in a block's registers";
  return start(row_variance<threads>, extent[0], threads, extent, arguments);
}

EXPORTED BenchVariant row_variance_variants[] = {{"64 threads for each row", start_row_variance<64>},
                                                 {"128 threads for each row", start_row_variance<128>},
                                                 {"256 threads for each row", start_row_variance<256>},
                                                 {}};
