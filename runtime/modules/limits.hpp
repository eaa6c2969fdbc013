// A kernel's demands against a device's limits. Drivers often allow more than they say, so a launch is refused only
// where it is known to fail, and otherwise the limits serve to explain a driver's refusal.
#pragma once

#include "devices/devices.hpp"
#include "format/module.hpp"

namespace oclkit::core {

/// Throws if the private memory of so many work-items would end the process, or the queue.
void check_private_memory(const std::string &kernel, const format::Variant &variant, const DeviceInfo &device,
                          std::uint64_t group_size);

/// Throws if the local variables that the driver has kept do not fit.
void check_local_memory(const std::string &kernel, const format::Variant &variant, const DeviceInfo &device,
                        cl_kernel built);

/// Call while handling a driver's refusal to build or launch. It throws that again, with any limit that is to blame.
[[noreturn]] void blame_limits(const std::string &kernel, const format::Variant &variant, const DeviceInfo &device);

} // namespace oclkit::core
