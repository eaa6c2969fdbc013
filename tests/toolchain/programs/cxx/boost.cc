#include "boost_kernels.cc"
#include "check.hpp"
#include "kernels.hpp"

CASE(boost) {
  vector<double> x, expected(40);
  for (int i = 0; i < 40; ++i) x.push_back(0.1 + 0.23 * i);
  for (int i = 0; i < 40; ++i) special(i, x.data(), expected.data());
  Buffer<double> out(device, x.size());
  kernels::special(device, x.size(), Buffer<double>(device, x), out);
  const auto got = out.read();
  for (int i = 0; i < 40; ++i) CHECK(std::abs(got[i] - expected[i]) < 1e-12 * std::abs(expected[i]));
  expect_error<oclkit::Fault>(
      [&] { kernels::special(device, 1, Buffer<double>(device, 1, -1.0), out), device.finish(); },
      {"boost_kernels.cc:9: ", "std::domain_error"});
}
