// The last step of a launch. There is one Executor for machine code, and one for a kernel that a driver has compiled.
#pragma once

#include "launch/bound_argument.hpp"
#include "launch/index_space.hpp"

namespace oclkit::core {

class AddressTable;

/// A launch whose arguments have been bound and checked.
struct Launch {
  cl_command_queue queue;
  const IndexSpace &space;
  const std::vector<BoundArgument> &arguments;
  Order order;               ///< If it takes several commands, `order.event` is that of the last.
  cl_event *first = nullptr; ///< If not null, it then receives the event of the first.
};

/// Runs one kernel on one device. Not thread-safe. It must outlive its commands, and its Instance must outlive it.
class Executor {
public:
  virtual ~Executor() = default;

  /// Whether a reduction can go straight to a variable of the host's. If not, it must be given a buffer.
  virtual bool reaches_host_memory() const = 0;
  /// Enqueues the launch, and does not wait for it.
  virtual void run(const Launch &launch) = 0;

  /// If the kernel follows pointers in its data, the buffers that it may reach so. The caller of `run` holds it.
  AddressTable *addresses = nullptr;
  /// Of the buffers that the pointers in the struct arguments of the next launch lead to.
  struct MemberBuffers {
    bool may_alias = false;    ///< two pointers lead to one of them
    bool one_is_large = false; ///< it has `max_fast_buffer` bytes or more
  } member_buffers;
};

} // namespace oclkit::core
