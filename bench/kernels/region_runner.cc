// The workloads as OpenMP regions.
#include "common/parallel.hpp"
#include "directives/library.hpp"
#include "kernels/runner.hpp"

namespace bench {
namespace {

class RegionRunner : public Runner {
public:
  RegionRunner(const Problem &problem, const std::vector<std::string> &libraries, const std::string &name)
      : problem_(problem) {
    for (const std::string &library : libraries) builds_.emplace_back(library, name);
    if (libraries.size() > 1) variants = libraries;
    // Contenders with one runtime would share a mapping, so each has host arrays of its own.
    for (const Argument &argument : problem.arguments) {
      arguments_.push_back(arrays_.emplace_back(allocate(argument.bytes())).get());
      copy_in_parallel(arguments_.back(), argument.data.get(), argument.bytes());
      builds_[0].map(arguments_.back(), argument.bytes());
      sizes_.push_back(argument.bytes());
    }
  }
  ~RegionRunner() override {
    for (std::size_t i = 0; i < sizes_.size(); ++i) builds_[0].unmap(arguments_[i], sizes_[i]);
  }

  void write(std::size_t argument, const void *data) override {
    copy_in_parallel(arguments_[argument], data, sizes_[argument]);
    builds_[0].write(arguments_[argument], sizes_[argument]);
  }
  void read(std::size_t argument, void *data) override {
    builds_[0].read(arguments_[argument], sizes_[argument]);
    copy_in_parallel(data, arguments_[argument], sizes_[argument]);
  }
  void launch() override {
    builds_[variant].loop(problem_.extent[0], arguments_.data());
    if (problem_.swaps) std::swap(arguments_.back(), arguments_[arguments_.size() - 2]);
  }
  void finish() override { builds_[variant].wait(); }

private:
  const Problem &problem_;
  std::vector<Regions> builds_;
  std::vector<std::shared_ptr<void>> arrays_;
  std::vector<void *> arguments_;
  std::vector<std::size_t> sizes_;
};

} // namespace

std::shared_ptr<Runner> region_runner(const Problem &problem, const std::vector<std::string> &libraries,
                                      const std::string &name) {
  return std::make_shared<RegionRunner>(problem, libraries, name);
}

} // namespace bench
