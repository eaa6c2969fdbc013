// The memory that the kernels of plain OpenCL C take. PoCL does not tell it, and ends the process if it is too much.
#pragma once

#include "core/devices.hpp"
#include "core/source.hpp"
#include "format/module.hpp"

#include <map>

namespace oclkit::core {

/// By kernel, for those that take enough private or local memory to matter. It asks oclcc, through the cache, and so
/// finds none on another driver, where there is no oclcc, or if only the driver can compile the source.
std::map<std::string, format::Variant> large_kernels(const DeviceInfo &device, const DriverSource &source);

} // namespace oclkit::core
