// The plain C, launched as a user would: with no work-group size.
#include "common/worker.hpp"
#include "kernels/runner.hpp"

#include <oclkit/module.hpp>

namespace bench {
namespace {

oclkit::Kernel find_kernel(const std::string &module, const std::string &name) {
  static std::map<std::string, oclkit::Module> modules;
  return modules.try_emplace(module, module).first->second.kernel(name);
}

oclkit::Range range_of(const Problem &problem, std::size_t first) {
  oclkit::Point begin, end;
  begin.dimensions = end.dimensions = problem.dimensions;
  for (unsigned d = 0; d < problem.dimensions; ++d) {
    begin.values[d] = first + problem.margin;
    end.values[d] = first + problem.extent[d] - problem.margin;
  }
  return first + problem.margin ? oclkit::between(begin, end) : oclkit::Range(end);
}

class OclKitRunner : public Runner {
public:
  OclKitRunner(const Problem &problem, const oclkit::Device &device, oclkit::Kernel kernel, std::size_t first_index,
               bool waits)
      : device_(device), kernel_(std::move(kernel)), range_(range_of(problem, first_index)),
        buffers_(problem.arguments.size()), swaps_(problem.swaps), waits_(waits) {
    note = kernel_.image(device) + " image";
    for (const Argument &argument : problem.arguments) {
      oclkit::RawBuffer &buffer = buffers_[arguments_.size()];
      void *data = argument.data.get();
      if (argument.role == Argument::scalar) {
        arguments_.push_back({oclkit::Argument::value, argument.element, false, data});
        continue;
      }
      buffer = device.type() == "cpu" ? oclkit::RawBuffer::borrow(device, argument.element, argument.count, data)
                                      : oclkit::RawBuffer(device, argument.element, argument.count, data);
      arguments_.push_back({oclkit::Argument::buffer, argument.element, true, &buffer});
    }
  }

  void write(std::size_t argument, const void *data) override {
    buffers_[argument].write(data, buffers_[argument].size());
  }
  void read(std::size_t argument, void *data) override { buffers_[argument].read(data, buffers_[argument].size()); }
  void launch() override {
    kernel_.launch(device_, range_, arguments_.data(), arguments_.size());
    if (waits_) finish();
    if (swaps_) std::swap(buffers_.back(), buffers_[buffers_.size() - 2]);
  }
  void finish() override { device_.finish(); }

private:
  oclkit::Device device_;
  oclkit::Kernel kernel_;
  oclkit::Range range_;
  std::vector<oclkit::RawBuffer> buffers_;
  std::vector<oclkit::Argument> arguments_;
  bool swaps_, waits_;
};

} // namespace

std::shared_ptr<Runner> oclkit_runner(const Problem &problem, const oclkit::Device &device, const std::string &module,
                                      bool waits) {
  return std::make_shared<OclKitRunner>(problem, device, find_kernel(module, problem.name), 0, waits);
}

std::shared_ptr<Runner> fortran_runner(const Problem &problem, const oclkit::Device &device) {
  return std::make_shared<OclKitRunner>(problem, device,
                                        find_kernel(built("modules/fortran.so", "flang"), problem.name), 1, false);
}

} // namespace bench
