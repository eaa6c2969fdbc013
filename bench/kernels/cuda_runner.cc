// The CUDA peers and cuBLAS.
#include "common/library.hpp"
#include "kernels/runner.hpp"
#include "peers/cuda_library.h"

namespace bench {
namespace {

const BenchCuda &open_cuda(const std::string &library, const std::string &device_name) {
  const BenchCuda &cuda = *find_symbol<const BenchCuda *>(library, "bench_cuda");
  if (const char *error = cuda.open(device_name.c_str())) throw Missing(error);
  return cuda;
}

class CudaRunner : public Runner {
public:
  CudaRunner(const Problem &problem, const std::string &device_name, const std::string &library)
      : problem_(problem), cuda_(open_cuda(library, device_name)), count_(problem.extent[0]),
        pointers_(problem.arguments.size()) {
    if (problem.textbook) {
      variants_ = find_symbol<const BenchVariant *>(library, problem.name + "_variants");
      for (const BenchVariant *each = variants_; each->name; ++each) variants.emplace_back(each->name);
    } else {
      group_limit = 1024;
    }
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
    if (!variants_) return launch_with_shape();
    check(variants_[variant].launch(problem_.extent.data(), arguments_.data()));
    if (problem_.swaps) std::swap(pointers_.back(), pointers_[pointers_.size() - 2]);
  }
  void finish() override { check(cuda_.finish()); }

private:
  void launch_with_shape() {
    Sizes groups{shape.groups, 1, 1};
    for (unsigned d = 0; d < 3 && !problem_.reduces; ++d) groups[d] = problem_.extent[d] / shape.local[d];
    check(cuda_.launch(problem_.name.c_str(), groups.data(), shape.local.data(), arguments_.data()));
    if (!problem_.two_stages) return;
    int count = shape.groups;
    void *arguments[] = {&count, &partials_, &pointers_.back()};
    const Sizes one{1, 1, 1}, local{second_stage_size, 1, 1};
    check(cuda_.launch((problem_.name + "_second_stage").c_str(), one.data(), local.data(), arguments));
  }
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
  const BenchVariant *variants_ = nullptr;
  int count_;
  void *partials_ = nullptr;
  std::vector<void *> pointers_, arguments_;
  std::vector<std::shared_ptr<void>> owned_;
};

} // namespace

std::shared_ptr<Runner> cuda_runner(const Problem &problem, const std::string &device_name,
                                    const std::string &library) {
  return std::make_shared<CudaRunner>(problem, device_name, library);
}

} // namespace bench
