// What the contenders on the raw OpenCL API share: a queue, and a buffer for each array.
#pragma once

#include "common/raw.hpp"
#include "kernels/runner.hpp"

namespace bench {

class RawRunner : public Runner {
public:
  RawRunner(const Problem &problem, bool on_cpu) : problem_(problem) {
    for (const Argument &argument : problem.arguments) {
      raw::Memory &buffer = buffers_.emplace_back();
      if (argument.role == Argument::scalar) continue;
      buffer = on_cpu ? queue_.buffer(argument.bytes(), CL_MEM_USE_HOST_PTR, argument.data.get())
                      : queue_.buffer(argument.bytes());
      if (!on_cpu) queue_.write(buffer, argument.data.get(), argument.bytes());
    }
  }

  void write(std::size_t argument, const void *data) override {
    queue_.write(buffers_[argument], data, problem_.arguments[argument].bytes());
  }
  void read(std::size_t argument, void *data) override {
    queue_.read(buffers_[argument], data, problem_.arguments[argument].bytes());
  }
  void finish() override { queue_.finish(); }

protected:
  const Problem &problem_;
  const raw::Queue &queue_ = shared_queue();
  /// One for each argument, and null for a scalar.
  std::vector<raw::Memory> buffers_;

private:
  static const raw::Queue &shared_queue() {
    static const raw::Queue queue;
    return queue;
  }
};

} // namespace bench
