// The peers that are loaded at run time: CUDA, which may be missing, and OpenMP, which is built for this machine.
#include "common/worker.hpp"
#include "kernels/runner.hpp"
#include "peers/cuda_library.h"

#include <cstring>
#include <thread>

#include <dlfcn.h>

namespace bench {
namespace {

void *load(const std::string &path, const std::string &symbol) {
  void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void *address = library ? dlsym(library, symbol.c_str()) : nullptr;
  if (!address) throw std::runtime_error(dlerror());
  return address;
}

const BenchCuda &open_cuda(const Problem &problem, const std::string &device_name) {
  const std::string path = problem.strict ? "./cuda-strict.so" : "./cuda-fused.so";
  if (access(path.c_str(), F_OK) != 0) throw Missing("nvcc was not found when the benchmark was built");
  const auto &cuda = *static_cast<const BenchCuda *>(load(path, "bench_cuda"));
  if (const char *error = cuda.open(device_name.c_str())) throw Missing(error);
  return cuda;
}

class CudaRunner : public Runner {
public:
  CudaRunner(const Problem &problem, const std::string &device_name)
      : problem_(problem), cuda_(open_cuda(problem, device_name)), count_(problem.extent[0]),
        pointers_(problem.arguments.size()) {
    group_limit = 1024;
    for (std::size_t i = 0; i < pointers_.size(); ++i) {
      const Argument &argument = problem.arguments[i];
      const bool scalar = argument.role == Argument::scalar;
      arguments_.push_back(scalar ? argument.data.get() : &pointers_[i]);
      if (scalar) continue;
      pointers_[i] = reserve(argument.bytes());
      check(cuda_.copy(pointers_[i], argument.data.get(), argument.bytes()));
    }
    if (!problem.reduces) return;
    partials_ = reserve(most_groups * sizeof(double));
    arguments_.insert(arguments_.end(), {&count_, &partials_});
  }

  void write(std::size_t argument, const void *data) override {
    check(cuda_.copy(pointers_[argument], data, problem_.arguments[argument].bytes()));
  }
  void read(std::size_t argument, void *data) override {
    check(cuda_.copy(data, pointers_[argument], problem_.arguments[argument].bytes()));
  }
  void launch() override {
    Sizes groups{shape.groups, 1, 1};
    for (unsigned d = 0; d < 3 && !problem_.reduces; ++d) groups[d] = problem_.extent[d] / shape.local[d];
    check(cuda_.launch(problem_.name.c_str(), groups.data(), shape.local.data(), arguments_.data()));
    if (!problem_.two_stages) return;
    int count = shape.groups;
    void *arguments[] = {&count, &partials_, &pointers_.back()};
    const Sizes one{1, 1, 1}, local{second_stage_size, 1, 1};
    check(cuda_.launch((problem_.name + "_second_stage").c_str(), one.data(), local.data(), arguments));
  }
  void finish() override { check(cuda_.finish()); }

private:
  static void check(const char *error) {
    if (error) throw std::runtime_error(std::string("CUDA: ") + error);
  }
  void *reserve(std::size_t bytes) {
    void *memory = nullptr;
    check(cuda_.allocate(&memory, bytes));
    return owned_.emplace_back(memory, cuda_.release).get();
  }

  const Problem &problem_;
  const BenchCuda &cuda_;
  int count_;
  void *partials_ = nullptr;
  std::vector<void *> pointers_, arguments_;
  std::vector<std::shared_ptr<void>> owned_;
};

class OpenMpRunner : public Runner {
public:
  OpenMpRunner(const Problem &problem, const std::string &library)
      : problem_(problem), loop_(reinterpret_cast<Loop>(load(library, problem.name + "_loop"))),
        bind_(reinterpret_cast<void (*)(int)>(load(library, "bind_threads"))) {
    for (const Argument &argument : problem.arguments) arguments_.push_back(argument.data.get());
    note = std::to_string(reinterpret_cast<int (*)()>(load(library, "thread_count"))()) + " threads";
  }

  void write(std::size_t argument, const void *data) override {
    std::memcpy(arguments_[argument], data, problem_.arguments[argument].bytes());
  }
  void read(std::size_t argument, void *data) override {
    std::memcpy(data, arguments_[argument], problem_.arguments[argument].bytes());
  }
  void launch() override { loop_(problem_.extent[0], arguments_.data()); }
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

std::shared_ptr<Runner> cuda_runner(const Problem &problem, const std::string &device_name) {
  return std::make_shared<CudaRunner>(problem, device_name);
}

std::shared_ptr<Runner> openmp_runner(const Problem &problem, const std::string &library) {
  return std::make_shared<OpenMpRunner>(problem, library);
}

} // namespace bench
