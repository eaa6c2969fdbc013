// A sum by an OpenCL C kernel with local memory and barriers. For a plain sum, OCL_SUM in C is shorter.
#include "kernels.hpp"

#include <algorithm>
#include <iostream>
#include <numeric>
#include <random>

static std::uint64_t total(const std::vector<std::uint64_t> &sums) {
  return std::accumulate(sums.begin(), sums.end(), std::uint64_t{0});
}

int main() try {
  const int count = 1'000'003, groups = 256, group_size = 64;
  std::vector<std::uint32_t> numbers(count);
  std::generate(numbers.begin(), numbers.end(), std::mt19937(1));

  oclkit::Device device;
  oclkit::Buffer<std::uint32_t> values(device, numbers);
  oclkit::Buffer<std::uint64_t> sums(device, groups);
  kernels::group_sums(device, oclkit::Range(groups * group_size).local(group_size), values, count,
                      oclkit::Local<std::uint64_t>(group_size), sums);

  const std::uint64_t sum = total(sums.read());
  const bool same = sum == total({numbers.begin(), numbers.end()});
  std::cout << "sum " << sum << " of " << count << " numbers on " << device.name() << ": "
            << (same ? "same as the host" : "DIFFERS from the host") << '\n';
  return same ? 0 : 1;
} catch (const oclkit::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
