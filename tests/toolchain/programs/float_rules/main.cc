// Strict code gives gcc's bits, whatever the options of the code that calls it.
#include "check.hpp"
#include "kernels.hpp"

#include <cmath>

extern "C" void strict_all(const float *x, float *y);
extern "C" float shared_lost(float small, float large) { return (small + large) - large; }

template <class Launch> void compare(const Device &device, float last, Launch launch) {
  const vector<float> x{NAN, 1, 1e20f, 1e-40f, 1 + 0x1p-12f, 1 + 0x1p-11f, 3};
  vector<float> expected(6, last);
  strict_all(x.data(), expected.data());
  const Buffer<float> in(device, x);
  Buffer<float> out(device, vector<float>(6));
  launch(in, out);
  CHECK(out.read() == expected);
}

CASE(c_beside_fast_files) {
  compare(device, 0, [&](auto &x, auto &y) { kernels::strict_entry(device, x, y); });
}

CASE(c_called_by_fast_c) {
  compare(device, 1, [&](auto &x, auto &y) { kernels::fast_entry(device, x, y); });
}

CASE(c_called_by_fast_opencl) {
  compare(device, 16, [&](auto &x, auto &y) { kernels::fast_wrapper(device, 1, x, y); });
}

CASE(opencl_called_by_fast_opencl) {
  compare(device, 0, [&](auto &x, auto &y) { kernels::fast_caller(device, 1, x, y); });
}
