// Whether a device gives portable code what C promises, and the options that make it do so.
#pragma once

#include "devices/devices.hpp"
#include "format/module.hpp"

namespace oclkit::core {

/// Why `device` does not meet the needs of a portable variant; empty if it does.
std::string unmet_need(const DeviceInfo &device, const format::Variant &variant);

/// What to add to the options of the program in `slot`, so that its fences order memory across the device.
std::string memory_order_options(const DeviceInfo &device, const format::Module &manifest, std::uint32_t slot);

} // namespace oclkit::core
