// Hashes a million keys with xxHash, and checks them against the system's own libxxhash.
#include "kernels.hpp"

#include <iostream>
#include <string>
#include <xxhash.h>

int main() try {
  const int count = 1'000'000;
  const std::uint64_t seed = 2024;
  std::string keys;
  std::vector<std::uint32_t> offsets{0};
  for (int i = 0; i < count; ++i) {
    keys += std::to_string(i) + std::string(i % 50, char('a' + i % 26));
    offsets.push_back(std::uint32_t(keys.size()));
  }

  oclkit::Device device;
  oclkit::Buffer<char> text(device, keys);
  oclkit::Buffer<std::uint32_t> starts(device, offsets);
  oclkit::Buffer<std::uint64_t> hashes(device, count);
  kernels::hash_keys(device, count, text, starts, seed, hashes);

  std::vector<std::uint64_t> expected(count);
  for (int i = 0; i < count; ++i) expected[i] = XXH64(&keys[offsets[i]], offsets[i + 1] - offsets[i], seed);

  const bool same = hashes.read() == expected;
  std::cout << count << " keys hashed on " << device.name() << ": "
            << (same ? "same as the host" : "DIFFERS from the host") << '\n';
  return same ? 0 : 1;
} catch (const oclkit::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
