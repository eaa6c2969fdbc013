// The worker of suites/cxx.py.
#include "classes.hpp"
#include "common/worker.hpp"

#include <random>

namespace {

struct Vec {
  std::array<float, 3> c;
  bool operator==(const Vec &other) const { return c == other.c; }
};

/// Both contenders work on the same memory, since where a buffer lies changes a streaming loop's time.
struct Data {
  oclkit::Buffer<Vec> in, out;
};

bench::Trial prepare(const oclkit::Device &device, Data &data, bool is_forces, bool is_cxx) {
  const int count = bench::quick() ? 256 : is_forces ? 1 << 13 : 1 << 23;
  std::vector<Vec> points(count);
  std::minstd_rand random;
  for (Vec &point : points)
    for (float &part : point.c) part = std::uniform_real_distribution<float>()(random);
  if (data.in.size() != points.size()) data = {{device, points}, {device, points}};
  const oclkit::Buffer<Vec> in = data.in, out = data.out;
  const auto launch = [=](bool in_cxx, oclkit::Buffer<Vec> result) {
    if (is_forces)
      in_cxx ? classes::forces_cxx(device, count, count, in, result)
             : classes::forces_c(device, count, count, in, result);
    else
      in_cxx ? classes::push_cxx(device, count, 0.5F, in, result) : classes::push_c(device, count, 0.5F, in, result);
    return result;
  };
  if (launch(is_cxx, in.clone()).read() != launch(!is_cxx, in.clone()).read()) throw std::runtime_error("wrong result");
  return {
      bench::launch_timer([=] { launch(is_cxx, out); }, [device] { device.finish(); }, bench::quick() ? 0.001 : 0.05),
      ""};
}

} // namespace

int main() {
  const oclkit::Device device;
  Data data;
  return bench::serve([&](const std::string &name, const std::string &contender) {
    return prepare(device, data, name == "classes-forces", contender == "oclkit");
  });
}
