// What a Device is: a queue, and the modules that have been used on it.
#pragma once

#include "bindings/cxx/access.hpp"
#include "launch/driver_kernel.hpp"
#include "launch/native_queue.hpp"
#include "launch/repeat.hpp"

namespace oclkit::core {

/// Thread-safe.
class Session : public std::enable_shared_from_this<Session> {
public:
  /// With a queue of its own; with one that the program has made.
  static std::shared_ptr<Session> open(const DeviceInfo &device, cl_command_queue_properties properties = 0);
  static std::shared_ptr<Session> open(cl_command_queue queue);
  Session(const Session &) = delete;
  Session &operator=(const Session &) = delete;

  cl_command_queue queue() const { return queue_->get(); }
  const Context &context() const { return *queue_->context(); }
  const DeviceInfo &device() const { return queue_->device(); }
  MemoryPool &pool() { return pool_; }
  Backlog &backlog() const { return backlog_; }

  /// From now on the queue may wait for events that only the user completes, so we must not block on it unasked.
  void may_be_held() { backlog_.set_may_be_held(true); }
  /// Has finished with `host` when it returns.
  void write(cl_mem buffer, std::size_t offset, std::size_t bytes, const void *host);

  /// Makes the launch and returns true if it is just like the kernel's last one.
  bool repeat(const Repeat::Call &call) {
    if (!repeats_ || !is_running()) return false;
    const std::lock_guard lock(mutex_);
    return last_launch(call.module, call.kernel).enqueue(*this, call, backlog_);
  }
  /// `command` may be null.
  void launch(const std::shared_ptr<LoadedModule> &module, std::size_t kernel, const Range &range,
              const Argument *arguments, std::size_t count, Command *command);
  /// `value` and `result` have the variable's size.
  void set(const std::shared_ptr<LoadedModule> &module, const format::Export &variable, const void *value);
  void get(const std::shared_ptr<LoadedModule> &module, const format::Export &variable, void *result);

private:
  struct Launcher {
    Binding binding;
    HostCopies &host_copies;
    std::unique_ptr<NativeKernel> native;
    std::unique_ptr<DriverKernel> driver;
  };
  struct Resident {
    std::unique_ptr<Instance> instance;
    std::vector<std::unique_ptr<Launcher>> launchers; ///< by the kernel's position, made on first use
  };
  /// A reduction on its way back to the host.
  struct Result {
    std::shared_ptr<Storage> storage;
    void *host;
    std::string bytes;
  };

  explicit Session(std::unique_ptr<Queue> queue);
  static void close(Session *session) noexcept;
  Resident &resident(const std::shared_ptr<LoadedModule> &module);
  Launcher &launcher(const std::shared_ptr<LoadedModule> &module, std::size_t position);
  /// Kernels may share a place, which only costs time.
  Repeat &last_launch(const LoadedModule *module, std::size_t kernel) {
    return last_launches_[(reinterpret_cast<std::uintptr_t>(module) + kernel) % last_launches_.size()];
  }
  bool wait_for_owners(const format::Kernel &kernel, const Argument *arguments, std::size_t count);
  void launch_on_driver(Launcher &launcher, const IndexSpace &space, std::vector<BoundArgument> &arguments,
                        std::vector<Result> &results, Command *command);
  void fetch(std::vector<Result> &results) const;

  std::unique_ptr<Queue> queue_;
  std::shared_ptr<NativeFailure> failure_;
  MemoryPool pool_;
  Backlog &backlog_;
  const bool repeats_; ///< whether a launch needs neither a wait nor a place in the trace
  std::mutex mutex_;   ///< guards the rest, so setting arguments and enqueueing is one step
  std::array<Repeat, 31> last_launches_;
  std::vector<Resident> residents_;
};

} // namespace oclkit::core
