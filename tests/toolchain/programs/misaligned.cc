// Compares the kernels of misaligned.c with gcc's build of them.
#include "check.hpp"
#include "kernels.hpp"

using Kernel = void(std::ptrdiff_t, unsigned char *, std::uint64_t *);
extern "C" Kernel all, lanes;

static void compare(const Device &device, const char *name, Kernel reference) {
  constexpr int count = 16;
  vector<unsigned char> bytes(count * 32 * 64);
  for (std::size_t n = 0; n < bytes.size(); ++n) bytes[n] = n * n / 7 + n;
  vector<std::uint64_t> results(count * 32);
  Buffer<unsigned char> device_bytes(device, bytes);
  Buffer<std::uint64_t> device_results(device, results);
  kernels::module().launch(device, name, count, device_bytes, device_results);
  for (int i = 0; i < count; ++i) reference(i, bytes.data(), results.data());
  CHECK(device_results.read() == results);
  CHECK(device_bytes.read() == bytes);
}

CASE(all) { compare(device, "all", all); }
CASE(lanes) { compare(device, "lanes", lanes); }
