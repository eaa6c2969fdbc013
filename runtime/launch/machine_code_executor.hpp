// Machine code as commands of an OpenCL queue.
#pragma once

#include "launch/executor.hpp"
#include "launch/machine_code_run.hpp"
#include "modules/instance.hpp"

namespace oclkit::core {

class MachineCodeExecutor : public Executor {
public:
  MachineCodeExecutor(Instance &instance, const format::Kernel &kernel, const format::Variant &variant);

  bool reaches_host_memory() const override { return true; }
  void run(const Launch &launch) override;

private:
  struct alignas(128) ValueSpace {
    char bytes[128];
  };

  static void CL_CALLBACK execute(void *block);

  Instance &instance_;
  const format::Kernel &kernel_;
  const bool uses_own_addresses_;
  MachineCodeRun run_;
  // Kept, so that a launch allocates nothing.
  std::vector<char> block_;
  std::vector<cl_mem> memories_;
  std::vector<const void *> memory_places_;
  // The same for the launch that is running. The queue is in order, so there is only one.
  std::vector<ValueSpace> values_;
  std::vector<void *> addresses_;
};

/// Queues a change of the variable at `place` to a copy of `value`; or, if that is null, a read of it into `result`.
void enqueue_variable_access(cl_command_queue queue, Instance &instance, const format::Export &variable,
                             std::uint64_t place, const void *value, void *result);

} // namespace oclkit::core
