// Regions with `nowait`. libomp runs each in a helper thread. Outside any `parallel`, one that copies nothing back
// needs no such thread: the device's queue keeps its order, and the program waits for it at its next `taskwait`.
#pragma once

#include "offload/clauses.hpp"

#include <atomic>

namespace oclkit::offload {

struct SourceLocation {
  std::int32_t unused[4];
  Line line;
};

/// What is known of one construct with `nowait`.
struct NowaitSite {
  std::atomic<bool> is_outside_parallel = false;
  std::atomic<bool> was_queued = false; ///< its last run did not wait for the device
};
NowaitSite &site_at(const SourceLocation *location);

} // namespace oclkit::offload
