#include "kernels/tuning.hpp"

#include "common/worker.hpp"

#include <limits>

namespace bench {
namespace {

std::vector<Shape> reduction_shapes(bool on_cpu, std::size_t units) {
  if (on_cpu) return {{{1, 1, 1}, 4 * units}, {{1, 1, 1}, units}, {{1, 1, 1}, 32 * units}};
  std::vector<Shape> shapes;
  for (const std::size_t local : {256, 128, 512, 1024})
    for (const std::size_t items_per_unit : {1024, 2048, 4096, 16384})
      shapes.push_back({{local, 1, 1}, std::min(units * items_per_unit / local, most_groups)});
  return shapes;
}

// PoCL compiles again for each size, so a CPU tries fewer.
std::vector<Sizes> group_sizes(bool on_cpu, unsigned dimensions) {
  if (on_cpu && dimensions == 1) return {{64, 1, 1}, {0, 0, 0}, {16, 1, 1}, {1024, 1, 1}};
  if (on_cpu) return {{32, 4, 1}, {0, 0, 0}, {16, 1, 1}, {128, 1, 1}};
  if (dimensions == 1) return {{256, 1, 1}, {32, 1, 1}, {64, 1, 1}, {128, 1, 1}, {512, 1, 1}, {1024, 1, 1}};
  std::vector<Sizes> sizes = {{32, 8, 1}, {8, 8, 1},  {8, 16, 1},  {16, 8, 1},  {16, 16, 1}, {32, 4, 1}, {32, 16, 1},
                              {64, 2, 1}, {64, 4, 1}, {128, 1, 1}, {128, 2, 1}, {128, 4, 1}, {256, 1, 1}};
  if (dimensions == 3) sizes.insert(sizes.end(), {{32, 4, 2}, {32, 4, 4}, {64, 2, 2}, {64, 4, 2}, {128, 2, 2}});
  return sizes;
}

std::vector<Shape> shapes_to_try(const Problem &problem, const oclkit::Device &device, std::size_t limit) {
  const bool on_cpu = device.type() == "cpu";
  std::vector<Shape> all, fitting;
  if (problem.reduces)
    all = reduction_shapes(on_cpu, device.compute_units());
  else
    for (const Sizes &local : group_sizes(on_cpu, problem.dimensions)) all.push_back({local});
  for (const Shape &shape : all) {
    bool fits = shape.local[0] * shape.local[1] * shape.local[2] <= limit;
    for (unsigned d = 0; d < 3; ++d) fits &= shape.local[d] == 0 || problem.extent[d] % shape.local[d] == 0;
    if (fits && (fitting.empty() || !quick())) fitting.push_back(shape);
  }
  return fitting;
}

std::string describe(const Shape &shape, unsigned dimensions) {
  if (shape.local[0] == 0) return "the driver's groups";
  std::string text = (shape.groups ? std::to_string(shape.groups) + " " : "") + "groups of ";
  for (unsigned d = 0; d < dimensions; ++d) text += (d ? "x" : "") + std::to_string(shape.local[d]);
  return text;
}

/// Selects the fastest of `count` choices, and returns its position. Two passes, since the first also wakes the device.
std::size_t select_fastest(const std::shared_ptr<Runner> &runner, std::size_t count,
                           const std::function<void(std::size_t)> &select) {
  double least = std::numeric_limits<double>::infinity();
  std::size_t best = count;
  std::string refusal = "no work-group size fits";
  for (std::size_t i = 0; i < 2 * count; ++i) {
    select(i % count);
    try {
      if (const double time = timer(runner, 0.003)(); time < least) least = time, best = i % count;
    } catch (const std::runtime_error &error) {
      // A driver may refuse a work-group size, but every variant must run.
      if (!runner->variants.empty()) throw std::runtime_error(runner->variants[i % count] + ": " + error.what());
      refusal = error.what();
    }
  }
  if (best == count) throw std::runtime_error(refusal);
  select(best);
  return best;
}

} // namespace

std::function<double()> timer(const std::shared_ptr<Runner> &runner, double least) {
  const auto time = launch_timer([=] { runner->launch(); }, [=] { runner->finish(); }, quick() ? least / 10 : least);
  return [runner, time] {
    runner->begin_turn();
    const double result = time();
    runner->end_turn();
    return result;
  };
}

void tune(const std::shared_ptr<Runner> &runner, const Problem &problem, const oclkit::Device &device) {
  if (const auto &names = runner->variants; !names.empty()) {
    runner->note = names[select_fastest(runner, names.size(), [&](std::size_t i) { runner->variant = i; })];
  } else if (runner->group_limit) {
    const std::vector<Shape> shapes = shapes_to_try(problem, device, runner->group_limit);
    select_fastest(runner, shapes.size(), [&](std::size_t i) { runner->shape = shapes[i]; });
    runner->note = describe(runner->shape, problem.dimensions);
  }
}

void warm_up(Runner &runner, bool on_cpu) {
  const int fewest = on_cpu ? 1 : 32, most = 128;
  double spent = 0;
  runner.begin_turn();
  for (int done = 0; done < fewest || (done < most && spent < (quick() ? 0.005 : 0.1));) {
    const int batch = done < 16 ? 1 : 4;
    const double time = seconds([&] {
      for (int i = 0; i < batch; ++i) runner.launch();
      runner.finish();
    });
    // The first launch may build the kernel.
    if (done > 0) spent += time;
    done += batch;
  }
  runner.end_turn();
}

} // namespace bench
