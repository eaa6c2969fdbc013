// The worker of suites/reductions.py.
#include "common/worker.hpp"
#include "reducers.hpp"

#include <random>

namespace {

using oclkit::Buffer;

struct Best {
  float value;
  int where;
};

void require(bool is_right) {
  if (!is_right) throw std::runtime_error("wrong result");
}

bench::Trial timed(const oclkit::Device &device, const std::function<void()> &launch) {
  return {bench::launch_timer(launch, [device] { device.finish(); }, bench::quick() ? 0.001 : 0.05), ""};
}

bench::Trial prepare_minimum(const oclkit::Device &device, bool with_place) {
  std::vector<float> values(bench::quick() ? 1 << 14 : 1 << 26);
  std::minstd_rand random;
  for (float &value : values) value = static_cast<float>(random());
  const auto wanted = std::min_element(values.begin(), values.end());
  const Buffer<float> x(device, values);
  Buffer<float> least(device, std::vector<float>{1e30F});
  Buffer<Best> best(device, std::vector<Best>{{1e30F, -1}});
  std::function<void()> launch = [=]() mutable {
    with_place ? reducers::search(device, x.size(), x, best) : reducers::minimum(device, x.size(), x, least);
  };
  launch();
  require(with_place ? best.read()[0].where == wanted - values.begin() : least.read()[0] == *wanted);
  return timed(device, launch);
}

/// The weights are small integers, so that their sums are exact in any order.
bench::Trial prepare_bins(const oclkit::Device &device, int n, bool weighs, bool is_atomic) {
  std::vector<int> keys(bench::quick() ? 1 << 14 : 1 << 25), wanted_counts(n);
  std::vector<float> weights, wanted_sums(n);
  std::minstd_rand random;
  for (int &key : keys) {
    ++wanted_counts[key = static_cast<int>(random() % n)];
    wanted_sums[key] += weights.emplace_back(random() % 8);
  }
  const Buffer<int> key(device, keys);
  const Buffer<float> x(device, weights);
  Buffer<int> counts(device, std::vector<int>(n));
  Buffer<float> sums(device, std::vector<float>(n));
  std::function<void()> launch = [=]() mutable {
    if (weighs)
      is_atomic ? reducers::weigh_atomically(device, key.size(), n, key, x, sums)
                : reducers::weigh(device, key.size(), n, key, x, sums);
    else
      is_atomic ? reducers::count_atomically(device, key.size(), n, key, counts)
                : reducers::count(device, key.size(), n, key, counts);
  };
  launch();
  require(weighs ? sums.read() == wanted_sums : counts.read() == wanted_counts);
  return timed(device, launch);
}

} // namespace

int main() {
  const oclkit::Device device;
  return bench::serve([&](const std::string &name, const std::string &contender) {
    if (name == "minimum-place") return prepare_minimum(device, contender == "oclkit");
    const int bins = name.find("many") == std::string::npos ? 1000 : bench::quick() ? 1 << 16 : 1 << 22;
    return prepare_bins(device, bins, name.find("weigh") == 0, contender == "atomic");
  });
}
