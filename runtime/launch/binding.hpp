// Turns the range and the typed arguments of the C++ API into those of a kernel.
#pragma once

#include "launch/launcher.hpp"

#include <oclkit/argument.hpp>

namespace oclkit::core {

void bind_range(Launcher &launcher, const Range &range);

/// Throws if a type does not fit. The launcher's arguments then borrow from these.
void bind_arguments(Launcher &launcher, const DeviceInfo &device, const Argument *arguments, std::size_t count);

} // namespace oclkit::core
