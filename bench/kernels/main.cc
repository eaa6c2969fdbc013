// The worker for kernel times. It runs in the built benchmark's directory, and its argument is the directory of the
// OpenMP peer's builds.
#include "common/worker.hpp"
#include "kernels/runner.hpp"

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

std::function<double()> timer(const std::shared_ptr<Runner> &runner, double least) {
  const auto time = launch_timer([=] { runner->launch(); }, [=] { runner->finish(); }, quick() ? least / 10 : least);
  return [runner, time] {
    runner->begin_turn();
    const double result = time();
    runner->end_turn();
    return result;
  };
}

// Two passes, since the first also wakes the device up.
void choose_shape(const std::shared_ptr<Runner> &runner, const Problem &problem, const oclkit::Device &device) {
  const std::vector<Shape> shapes = shapes_to_try(problem, device, runner->group_limit);
  double least = std::numeric_limits<double>::infinity();
  Shape best;
  std::string refusal = "no work-group size fits";
  for (std::size_t i = 0; i < 2 * shapes.size(); ++i) {
    runner->shape = shapes[i % shapes.size()];
    try {
      if (const double time = timer(runner, 0.003)(); time < least) least = time, best = runner->shape;
    } catch (const std::runtime_error &error) {
      refusal = error.what();
    }
  }
  if (least == std::numeric_limits<double>::infinity()) throw std::runtime_error(refusal);
  runner->shape = best;
  runner->note = describe(best, problem.dimensions);
}

/// Launches once on fresh outputs, and calls `use` with the position of each.
void run_once(Runner &runner, const Problem &problem, const std::function<void(std::size_t)> &use) {
  const auto each_output = [&](const auto &action) {
    for (std::size_t i = 0; i < problem.arguments.size(); ++i)
      if (problem.arguments[i].role == Argument::output) action(i);
  };
  each_output([&](std::size_t i) { runner.write(i, problem.arguments[i].initial.get()); });
  runner.launch();
  runner.finish();
  each_output(use);
}

class Kernels {
public:
  explicit Kernels(std::string openmp_directory) : openmp_directory_(std::move(openmp_directory)) {}

  Trial prepare(const std::string &name, const std::string &contender) {
    if (name != name_) load(name);
    const std::shared_ptr<Runner> runner = make_runner(contender);
    if (runner->group_limit) choose_shape(runner, problem_, device_);
    run_once(*runner, problem_, [&](std::size_t i) {
      runner->read(i, result_.get());
      check_result(problem_, problem_.arguments[i], result_.get());
    });
    return {timer(runner, 0.01), runner->note};
  }

private:
  void load(const std::string &name) {
    name_.clear();
    problem_ = {};
    problem_ = make_problem(name, device_.type() == "cpu");
    const auto reference = openmp_runner(problem_, "./reference.so");
    std::size_t largest = 0;
    run_once(*reference, problem_, [&](std::size_t i) {
      reference->read(i, problem_.arguments[i].expected.get());
      largest = std::max(largest, problem_.arguments[i].bytes());
    });
    result_ = allocate(largest);
    name_ = name;
  }

  std::shared_ptr<Runner> make_runner(const std::string &contender) const {
    if (contender == "oclkit" || contender == "portable")
      return oclkit_runner(problem_, device_, contender == "portable");
    if (contender == "fortran") return fortran_runner(problem_, device_);
    if (contender == "gfortran") return openmp_runner(problem_, openmp_directory_ + "/gfortran.so");
    if (contender == "opencl") return opencl_runner(problem_, device_.type() == "cpu");
    if (contender == "cuda") return cuda_runner(problem_, device_.name());
    if (contender != "openmp") throw std::runtime_error("no contender is called " + contender);
    return openmp_runner(problem_, openmp_directory_ + (problem_.strict ? "/openmp-strict.so" : "/openmp-fused.so"));
  }

  std::string openmp_directory_, name_;
  Problem problem_;
  std::shared_ptr<void> result_;
  oclkit::Device device_;
};

} // namespace
} // namespace bench

int main(int argc, char **argv) {
  bench::Kernels kernels(argc > 1 ? argv[1] : ".");
  return bench::serve([&](const auto &name, const auto &contender) { return kernels.prepare(name, contender); });
}
