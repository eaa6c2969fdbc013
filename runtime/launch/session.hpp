// What a Device is: a queue, and the modules that have been used on it.
#pragma once

#include "launch/access.hpp"
#include "launch/pointer_use.hpp"

namespace oclkit::core {

/// Thread-safe.
class Session : public PooledQueue, public std::enable_shared_from_this<Session> {
public:
  /// With a queue of its own; with one that the program has made.
  static std::shared_ptr<Session> open(const DeviceInfo &device, cl_command_queue_properties properties = 0);
  static std::shared_ptr<Session> open(cl_command_queue queue);

  /// `command` may be null.
  void launch(const std::shared_ptr<LoadedModule> &module, std::size_t kernel, const Range &range,
              const Argument *arguments, std::size_t count, Command *command);
  /// Queues a change of the variable to `value`; or, if that is null, reads it into `result` and waits.
  void access(const std::shared_ptr<LoadedModule> &module, const format::Export &variable, const void *value,
              void *result);
  /// Storage::fix_address for one of its buffers, between launches.
  char *address_of(Storage &storage);

private:
  /// A module that has been used here.
  struct UsedModule {
    const LoadedModule *module;
    std::unique_ptr<Instance> instance;
    std::vector<std::unique_ptr<Launcher>> launchers;      ///< by the kernel's position, made on first use
    std::vector<std::unique_ptr<PointerUse>> pointer_uses; ///< likewise; null for most kernels
    ModuleAddresses addresses;
  };
  /// A reduction on its way back to the host.
  struct Result {
    std::shared_ptr<Storage> storage;
    void *host;
    std::string bytes;
  };

  explicit Session(std::unique_ptr<Queue> queue) : PooledQueue(std::move(queue)) {}
  static void close(Session *session) noexcept;
  UsedModule &use(const std::shared_ptr<LoadedModule> &module);
  Launcher &add_launcher(const std::shared_ptr<LoadedModule> &module, std::size_t position);
  bool wait_for_owner(const format::Kernel &kernel, std::size_t position, const Argument &buffer) const;
  Result stage(BoundArgument &reduction);
  void fetch(std::vector<Result> &results) const;

  const bool is_serial_ = serial();
  std::mutex mutex_; ///< guards the modules, so that setting arguments and enqueueing is one step
  std::vector<UsedModule> modules_;
  LooseAddresses loose_addresses_;
};

} // namespace oclkit::core
