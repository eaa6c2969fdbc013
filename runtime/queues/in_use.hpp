// Host memory that a queued command still uses. An event callback cannot free it: NVIDIA's driver may then hang.
#pragma once

#include "devices/handle.hpp"

#include <memory>

namespace oclkit::core {

/// Keeps `owner` at least until the event has ended. If there is no memory to note that, it waits for the event.
void keep_until_ended(cl_event event, const std::shared_ptr<const void> &owner) noexcept;

/// Lets go of all whose events have ended. Call it after a wait. Costs nothing unless something is kept.
void release_ended() noexcept;

} // namespace oclkit::core
