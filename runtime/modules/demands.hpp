// What the kernels of plain OpenCL C need on PoCL, which does not tell it: memory, of which too much ends the process,
// and their accesses in order.
#pragma once

#include "devices/devices.hpp"
#include "format/module.hpp"
#include "programs/source.hpp"

#include <map>

namespace oclkit::core {

/// Each kernel's sizes and `order_free`, which it also notes in `source`. It asks oclcc, through the cache, and so
/// finds none on another driver, where there is no oclcc, or if only the driver can compile the source.
std::map<std::string, format::Variant> measure_demands(const DeviceInfo &device, DriverSource &source);

/// Whether it takes so much private or local memory that its launches must be checked.
inline bool takes_much_memory(const format::Variant &variant) {
  return variant.private_size >= 256 || variant.local_size > format::safe_memory_size;
}

} // namespace oclkit::core
