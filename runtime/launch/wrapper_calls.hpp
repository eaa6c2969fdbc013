// The way from a wrapper, which a CPU driver runs, into its module's machine code.
#pragma once

#include "launch/machine_code_run.hpp"
#include "modules/instance.hpp"

namespace oclkit::core {

/// The Instance must outlive it.
class WrapperCalls : oclkit_native_calls {
public:
  WrapperCalls(Instance &instance, const format::Kernel &kernel);
  WrapperCalls(const WrapperCalls &) = delete;
  WrapperCalls &operator=(const WrapperCalls &) = delete;
  /// Waits for the launches that may still call it.
  ~WrapperCalls();

  /// The wrapper's hidden argument.
  cl_ulong address() const { return reinterpret_cast<std::uintptr_t>(static_cast<const oclkit_native_calls *>(this)); }

  /// Call before a launch: a fault goes to the next wait on `queue`.
  void use_on(cl_command_queue queue);

private:
  static int enter(oclkit_native_calls *calls, void *const *block) noexcept;

  Instance &instance_;
  const format::Kernel &kernel_;
  const oclkit_module &code_;
  std::mutex mutex_;
  std::vector<Handle<cl_command_queue>> queues_;
  Origin origin_; ///< of the first launch on the latest queue
};

} // namespace oclkit::core
