// The loops that OpenMP spreads over the host's cores: the reference, and the peers in C, Fortran and ISPC.
#include "common/library.hpp"
#include "common/parallel.hpp"
#include "kernels/runner.hpp"

namespace bench {
namespace {

class OpenMpRunner : public Runner {
public:
  OpenMpRunner(const Problem &problem, const std::string &library)
      : problem_(problem), loop_(find_symbol<Loop>(library, problem.name + "_loop")),
        bind_(find_symbol<void (*)(int)>(library, "bind_threads")) {
    for (const Argument &argument : problem.arguments) arguments_.push_back(argument.data.get());
    note = std::to_string(find_symbol<int (*)()>(library, "thread_count")()) + " threads";
  }

  void write(std::size_t argument, const void *data) override {
    copy_in_parallel(arguments_[argument], data, problem_.arguments[argument].bytes());
  }
  void read(std::size_t argument, void *data) override {
    copy_in_parallel(data, arguments_[argument], problem_.arguments[argument].bytes());
  }
  void launch() override {
    loop_(problem_.extent[0], arguments_.data());
    if (problem_.swaps) std::swap(arguments_.back(), arguments_[arguments_.size() - 2]);
  }
  void finish() override {}
  void begin_turn() override { bind_(true); }
  void end_turn() override {
    bind_(false);
    // libgomp's threads spin for a while, which would slow the next contender.
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }

private:
  using Loop = void (*)(std::ptrdiff_t, void *const *);
  const Problem &problem_;
  Loop loop_;
  void (*bind_)(int);
  std::vector<void *> arguments_;
};

} // namespace

std::shared_ptr<Runner> openmp_runner(const Problem &problem, const std::string &library) {
  return std::make_shared<OpenMpRunner>(problem, library);
}

} // namespace bench
