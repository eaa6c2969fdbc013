// Who is told that a launch has failed: each thread whose wait covers it, once. Threads that start after the launching
// thread has been told are spared, or the device would never be usable again.
#pragma once

#include "devices/handle.hpp"

#include <cstdint>
#include <limits>
#include <set>
#include <sys/types.h>

namespace oclkit::core {

/// Launches that can fail are numbered before they are enqueued, so a command covers none with a later number.
using Ticket = std::uint64_t;
constexpr Ticket every_launch = std::numeric_limits<Ticket>::max();
Ticket next_ticket() noexcept;
Ticket latest_ticket() noexcept;

/// The calling thread, which may be about to launch.
pid_t launching_thread();

/// Notes that one of the launches of `launchers` has failed, and none before `first`. Any thread may call it.
void record_fault(cl_command_queue queue, const std::exception &error, const std::set<pid_t> &launchers, Ticket first);

/// Where a command of the host's own code comes from, for when it fails on another thread.
struct Origin {
  cl_command_queue queue = nullptr;
  pid_t launcher = 0;
  Ticket ticket = 0;

  static Origin now(cl_command_queue queue) { return {queue, launching_thread(), next_ticket()}; }
  void record(const std::exception &error) const { record_fault(queue, error, {launcher}, ticket); }
};

/// Throws if this thread has yet to hear of a failure up to `covered`. One exception stands for all of them.
void throw_faults(cl_command_queue queue, Ticket covered);

/// For a queue that no wait can reach any more. A failure that nobody has heard of goes to `report_lost`.
void close_faults(cl_command_queue queue) noexcept;

} // namespace oclkit::core
