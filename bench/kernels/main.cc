// The worker for kernel times. It runs in the built benchmark's directory, and its argument is the directory of the
// OpenMP peers' builds.
#include "common/worker.hpp"
#include "kernels/runner.hpp"
#include "kernels/tuning.hpp"

namespace bench {
namespace {

/// Launches on fresh outputs, and calls `use` with the position of each. A time loop takes a few steps.
void run_afresh(Runner &runner, const Problem &problem, const std::function<void(std::size_t)> &use) {
  const auto each_output = [&](const auto &action) {
    for (std::size_t i = 0; i < problem.arguments.size(); ++i)
      if (problem.arguments[i].role == Argument::output) action(i);
  };
  each_output([&](std::size_t i) { runner.write(i, problem.arguments[i].initial.get()); });
  for (int step = 0; step < (problem.swaps ? 7 : 1); ++step) runner.launch();
  runner.finish();
  each_output(use);
}

class Kernels {
public:
  explicit Kernels(std::string openmp_directory) : openmp_directory_(std::move(openmp_directory)) {}

  Trial prepare(const std::string &name, const std::string &contender) {
    if (name != name_) load(name);
    const std::shared_ptr<Runner> runner = make_runner(contender);
    const bool exact = (problem_.strict || contender == "strict") && !problem_.calls_libm;
    if (quick()) check_variants(*runner, exact);
    tune(runner, problem_, device_);
    warm_up(*runner, on_cpu_);
    // Last, so that what is checked is what is timed.
    check(*runner, exact);
    return {timer(runner, 0.01), runner->note};
  }

private:
  void load(const std::string &name) {
    name_.clear();
    problem_ = {};
    problem_ = make_problem(name, on_cpu_);
    const auto reference = openmp_runner(problem_, "./reference.so");
    std::size_t largest = 0;
    run_afresh(*reference, problem_, [&](std::size_t i) {
      reference->read(i, problem_.arguments[i].expected.get());
      largest = std::max(largest, problem_.arguments[i].bytes());
    });
    if (largest > result_bytes_) result_ = allocate(result_bytes_ = largest);
    name_ = name;
  }

  void check(Runner &runner, bool exact) {
    run_afresh(runner, problem_, [&](std::size_t i) {
      runner.read(i, result_.get());
      check_result(problem_, problem_.arguments[i], result_.get(), exact);
    });
  }

  void check_variants(Runner &runner, bool exact) {
    for (runner.variant = 0; runner.variant < runner.variants.size(); ++runner.variant) {
      try {
        check(runner, exact);
      } catch (const std::runtime_error &error) {
        throw std::runtime_error(runner.variants[runner.variant] + ": " + error.what());
      }
    }
  }

  std::shared_ptr<Runner> make_runner(const std::string &contender) const {
    const std::string build = problem_.textbook ? "textbook" : problem_.strict ? "strict" : "fused";
    if (contender == "oclkit" || contender == "waited")
      return oclkit_runner(problem_, device_, "modules/" + build + ".so", contender == "waited");
    if (contender == "region" || contender == "nowait")
      return region_runner(problem_, {"./" + contender + ".so"}, problem_.name);
    if (contender == "rows" || contender == "rows-nowait")
      return region_runner(problem_, {contender == "rows" ? "./region.so" : "./nowait.so"}, "rows_" + problem_.name);
    if (contender == "gcc")
      return region_runner(problem_, {built("./gcc-threads.so", "gcc's offload"), "./gcc-lanes.so"}, problem_.name);
    if (contender == "portable" || contender == "strict")
      return oclkit_runner(problem_, device_, "modules/" + build + "-" + contender + ".so");
    if (contender.find('/') != std::string::npos) return oclkit_runner(problem_, device_, contender);
    if (contender == "fortran") return fortran_runner(problem_, device_);
    if (contender == "gfortran") return openmp_runner(problem_, openmp_directory_ + "/gfortran.so");
    if (contender == "openmp") return openmp_runner(problem_, openmp_directory_ + "/openmp-" + build + ".so");
    if (contender == "ispc") return openmp_runner(problem_, built("./ispc.so", "ispc"));
    if (contender == "opencl") return opencl_runner(problem_, on_cpu_);
    if (contender == "clblast") return clblast_runner(problem_, on_cpu_);
    if (contender == "cuda") return cuda_runner(problem_, device_.name(), built("./cuda-" + build + ".so", "nvcc"));
    if (contender == "cublas") return cuda_runner(problem_, device_.name(), built("./cublas.so", "cuBLAS"));
    throw std::runtime_error("no contender is called " + contender);
  }

  std::string openmp_directory_, name_;
  Problem problem_;
  std::shared_ptr<void> result_;
  std::size_t result_bytes_ = 0;
  oclkit::Device device_;
  bool on_cpu_ = device_.type() == "cpu";
};

} // namespace
} // namespace bench

int main(int argc, char **argv) {
  bench::Kernels kernels(argc > 1 ? argv[1] : ".");
  return bench::serve([&](const auto &name, const auto &contender) { return kernels.prepare(name, contender); });
}
