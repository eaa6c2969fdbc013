// With REFERENCE, calls the entries in serial loops.
#include <cstdio>
#include <vector>

constexpr long indices = 8192, speakers = 2000;
constexpr int rounds = 8;

#ifdef REFERENCE
extern "C" void allocate(long i, int round), release(long i, long *sums), speak(long i);

static std::vector<long> run() {
  std::vector<long> sums(indices);
  for (int round = 1; round <= rounds; ++round) {
    for (long i = 0; i < indices; ++i) allocate(i, round);
    for (long i = 0; i < indices; ++i) release(i, sums.data());
  }
  for (long i = 0; i < speakers; ++i) speak(i);
  return sums;
}
#else
#include "kernels.hpp"

static std::vector<long> run() {
  oclkit::Device device;
  oclkit::Buffer<long> sums(device, std::vector<long>(indices));
  for (int round = 1; round <= rounds; ++round) {
    kernels::allocate(device, indices, round);
    kernels::release(device, indices, sums);
  }
  kernels::speak(device, speakers);
  device.finish();
  return sums.read();
}
#endif

int main() {
  long index = 0;
  for (long sum : run()) std::printf("sum %ld %ld\n", index++, sum);
}
