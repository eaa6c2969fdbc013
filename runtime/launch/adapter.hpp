// Launches a kernel that has more than three indices or a large reduction, as format/adapted.hpp describes.
#pragma once

#include "format/adapted.hpp"
#include "launch/executor.hpp"
#include "memory/pooled_queue.hpp"
#include "modules/instance.hpp"

namespace oclkit::core {

/// Not thread-safe.
class Adapter {
public:
  Adapter(Instance &instance, const format::Kernel &kernel, const format::Variant &variant);

  /// The wrapping entry, for which the launcher makes its executor.
  const format::Kernel &entry() const { return entry_; }
  /// Whether a launch takes several commands. A fault in one does not stop the others, so results need buffers.
  bool has_phases() const { return housekeeper_ != nullptr; }
  /// Enqueues the launch. The copies of large reductions come from `pool`.
  void run(Executor &executor, const std::shared_ptr<PooledQueue> &pool, const Launch &launch);

private:
  /// One large reduction in one launch.
  struct Copies {
    std::size_t slot;           ///< where its added arguments start
    std::uint64_t count, bytes; ///< of one copy
    bool is_shared;             ///< workers update it atomically, and so need no copy each
    std::uint64_t number = 1;
  };

  void set_number(std::size_t slot, std::uint64_t value);
  std::size_t take_arguments(const Launch &launch);
  std::vector<Copies> list_copies(std::size_t slot) const;
  std::uint64_t choose_workers(std::uint64_t indices, const std::vector<Copies> &all) const;
  void run_phases(Executor &executor, const std::shared_ptr<PooledQueue> &pool, const Launch &launch, std::size_t slot);

  const DeviceInfo &device_;
  const format::Kernel &kernel_, entry_;
  const bool is_machine_code_;
  /// Runs the phases other than Phase::run, since an executor learns from one launch how to run the next.
  std::unique_ptr<Executor> housekeeper_;
  std::vector<BoundArgument> arguments_;
};

} // namespace oclkit::core
