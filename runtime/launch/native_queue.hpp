// Machine code as commands of an OpenCL queue.
#pragma once

#include "launch/binding.hpp"
#include "launch/native_run.hpp"
#include "modules/instance.hpp"

namespace oclkit::core {

/// Passes the failures of a queue's native commands on to its waits.
class NativeFailure {
public:
  explicit NativeFailure(cl_command_queue queue) : queue_(queue), maker_(launching_thread()), first_(next_ticket()) {}

  cl_command_queue queue() const { return queue_; }
  /// Call while handling an exception. Without arguments, it is put down to the thread that made this object.
  void record(pid_t launcher, Ticket ticket) const;
  void record() const { record(maker_, first_); }

private:
  cl_command_queue queue_;
  pid_t maker_;
  Ticket first_;
};

/// Not thread-safe. It and what it refers to must outlive its commands.
class NativeKernel {
public:
  NativeKernel(Instance &instance, const format::Kernel &kernel, const format::Variant &variant,
               NativeFailure &failure);

  void launch(const IndexSpace &space, const std::vector<BoundArgument> &arguments, const Order &order);

private:
  static void CL_CALLBACK execute(void *block);

  Instance &instance_;
  const format::Kernel &kernel_;
  NativeFailure &failure_;
  const bool uses_own_addresses_;
  NativeRun run_;
  // MemoryInUse, so that a launch allocates nothing.
  std::vector<char> block_;
  std::vector<cl_mem> memories_;
  std::vector<const void *> memory_places_;
};

/// Queues a change of a variable to a copy of `value`.
void enqueue_native_set(Instance &instance, NativeFailure &failure, const format::Export &variable, const void *value);
/// Queues a read of it into `result`.
void enqueue_native_get(Instance &instance, NativeFailure &failure, const format::Export &variable, void *result);

} // namespace oclkit::core
