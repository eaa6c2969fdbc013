// Launches kernels over ranges that are no multiple of a tile, and compares with serial loops over gcc's build.
#include "kernels.hpp"

#include <iostream>

extern "C" {
void product(std::ptrdiff_t i, std::ptrdiff_t j, int n, const float *a, const float *b, float *c);
void turn(std::ptrdiff_t x, std::ptrdiff_t y, std::ptrdiff_t z, int n, const float *a, float *b);
void shift(std::ptrdiff_t i, int n, const float *x, float *y);
}

int main() {
  constexpr int n = 203;
  std::vector<float> a(3 * n * n), c(a.size(), 1);
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = static_cast<float>(i * 7919 % 1000) / 300;
  oclkit::Device device;
  oclkit::Buffer<float> in(device, a), out(device, c);
  const auto compare = [&](const char *name) { std::cout << name << ' ' << (out.read() == c) << '\n'; };

  kernels::product(device, {n, n}, n, in, in, out);
  for (int i = 0; i < n * n; ++i) product(i / n, i % n, n, a.data(), a.data(), c.data());
  compare("product");

  kernels::turn(device, {n, 3, n}, n, in, out);
  for (int i = 0; i < 3 * n * n; ++i) turn(i % n, i / n % 3, i / n / 3, n, a.data(), c.data());
  compare("turn");

  kernels::shift(device, n, n, in, out);
  for (int i = 0; i < n; ++i) shift(i, n, a.data(), c.data());
  compare("apart");

  kernels::shift(device, n, n, out, out);
  for (int i = 0; i < n; ++i) shift(i, n, c.data(), c.data());
  compare("in place");
}
