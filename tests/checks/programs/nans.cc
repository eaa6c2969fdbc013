// Compares the kernel of nans.c with a serial loop over gcc's build of it.
#include "m.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

extern "C" void extremes(long, const float *, float *, float *, float *, float *, float *, float *, float *);

int main() {
  oclkit::Device device;
  int launches = 0;
  const float values[] = {1, INFINITY, -INFINITY, NAN};
  for (const long count : {1, 37, 100000})
    for (int k = 0; k < 64; ++k, ++launches) {
      std::vector<float> xs(count, values[k % 4]);
      xs[count / 3] = values[k / 4 % 4];
      float want[8], got[8], pair[2];
      for (float *results : {want, got}) std::fill_n(results, 8, values[k / 16]);
      std::copy_n(got + 1, 2, pair);
      for (long i = 0; i < count; ++i)
        extremes(i, xs.data(), want, want + 1, want + 3, want + 4, want + 5, want + 6, want + 7);
      m::extremes(device, count, oclkit::Buffer<float>(device, xs), got[0], pair, got[3], got[4], got[5], got[6],
                  got[7]);
      std::copy_n(pair, 2, got + 1);
      for (int r = 0; r < 8; ++r)
        if (got[r] != want[r] && !(std::isnan(got[r]) && std::isnan(want[r])))
          return std::printf("result %d of case %d over %ld is %g, not %g\n", r, k, count, got[r], want[r]), 0;
    }
  std::printf("%d launches agree\n", launches);
}
