// y = a x + y on the best device, checked against the same C on the host.
#include "kernels.hpp" // generated from the signatures in saxpy.c

#include <cmath>
#include <iostream>

extern "C" void saxpy(std::ptrdiff_t i, float a, const float *x, float *y);

int main() try {
  const int count = 1'000'003;
  const float a = 3.1f;
  std::vector<float> xs(count), ys(count);
  for (int i = 0; i < count; ++i) {
    xs[i] = std::sin(float(i));
    ys[i] = std::cos(float(i));
  }

  oclkit::Device device;
  oclkit::Buffer<float> x(device, xs), y(device, ys);
  kernels::saxpy(device, count, a, x, y);

  // The launch does not wait, so the host works out its own answer meanwhile.
  for (int i = 0; i < count; ++i) saxpy(i, a, xs.data(), ys.data());

  const bool same = y.read() == ys;
  std::cout << "saxpy of " << count << " elements on " << device.name() << ": "
            << (same ? "same as the host" : "DIFFERS from the host") << '\n';
  return same ? 0 : 1;
} catch (const oclkit::Error &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
