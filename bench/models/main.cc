// The worker of suites/models.py. A process has one contender, since each build may bring its own OpenMP runtime.
#include "common/library.hpp"
#include "models.hpp"

#include <array>
#include <cmath>
#include <memory>

namespace {

using oclkit::Buffer;
using Loop = void (*)(int m, int n, double *a, double *b, double *c, double *s);

struct Arrays {
  Arrays(int m, int n)
      : m(m), n(n), all{std::vector<double>(1L * m * n), std::vector<double>(1L * m * n), std::vector<double>(n), {0}} {
    for (std::size_t i = 0; i < all[0].size(); ++i) all[0][i] = static_cast<double>(i * 7 % 23) - 9;
  }
  void run(Loop loop) { loop(m, n, all[0].data(), all[1].data(), all[2].data(), all[3].data()); }

  int m, n;
  std::array<std::vector<double>, 4> all;
};

/// Every product is exact, so fusing changes nothing; and every long sum is of whole numbers.
void check(const Arrays &given, const std::string &name) {
  Arrays wanted(given.m, given.n);
  wanted.run(bench::find_symbol<Loop>("models/serial.so", name));
  if (wanted.all != given.all) throw std::runtime_error("wrong result");
}

bench::Trial timed(const std::function<void()> &launch, const std::function<void()> &finish) {
  return {bench::launch_timer(launch, finish, bench::quick() ? 0.001 : 0.03), ""};
}

bench::Trial prepare_entry(Arrays &arrays, const std::string &name, bool waits) {
  const oclkit::Device device;
  std::vector<Buffer<double>> buffers;
  for (const std::vector<double> &array : arrays.all) buffers.emplace_back(device, array);
  const auto launch = [=, m = std::size_t(arrays.m), n = std::size_t(arrays.n)]() mutable {
    if (name == "stencil") models::stencil(device, {m - 2, n - 2}, m, buffers[0], buffers[1]);
    if (name == "reduction") models::reduction(device, m * n, buffers[0], buffers[3]);
    if (name == "row_sum") models::row_sum(device, n, m, buffers[0], buffers[2]);
    if (name == "column_solve") models::column_solve(device, m, m, n, buffers[0], buffers[1]);
    if (waits) device.finish();
  };
  std::function<void()> once = launch;
  once();
  for (std::size_t nth = 0; nth < buffers.size(); ++nth) arrays.all[nth] = buffers[nth].read();
  check(arrays, name);
  return timed(once, [device] { device.finish(); });
}

bench::Trial prepare_fortran(const std::shared_ptr<Arrays> &arrays, const std::string &name,
                             const std::string &library) {
  const auto move = [&](const char *how) {
    for (std::vector<double> &array : arrays->all)
      bench::find_symbol<void (*)(std::size_t, double *)>(library, how)(array.size(), array.data());
  };
  const auto launch = [arrays, loop = bench::find_symbol<Loop>(library, name)] { arrays->run(loop); };
  const auto wait = bench::find_symbol<void (*)()>(library, "wait_for_regions");
  move("map_array");
  launch();
  wait();
  move("read_array");
  check(*arrays, name);
  return timed(launch, wait);
}

} // namespace

int main() {
  return bench::serve([](const std::string &name, const std::string &contender) {
    const int scale = bench::quick() ? 1 : 50;
    const auto arrays = name == "column_solve" ? std::make_shared<Arrays>(4000 * scale, 60)
                                               : std::make_shared<Arrays>(80 * scale, 100 * scale);
    const bench::Trial trial = contender == "waited" || contender == "queued"
                                   ? prepare_entry(*arrays, name, contender == "waited")
                                   : prepare_fortran(arrays, name, "models/" + contender + ".so");
    // The first launches tune.
    for (int round = 0; round < 4 && !bench::quick(); ++round) trial.measure();
    return trial;
  });
}
