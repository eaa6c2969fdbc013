// The files of storeBinary and loadBinary.
#pragma once

#include "devices/devices.hpp"

namespace oclkit_wrapper {

/// A checksummed record, with the driver's binary and the name of its platform.
std::string wrap_binary(std::string_view binary, const oclkit::core::DeviceInfo &device);

/// The driver's binary in `file`, which may also be a bare one, such as an FPGA's. Throws if the file shows damage, or
/// is another driver's: some drivers abort on those.
std::string_view unwrap_binary(std::string_view file, const oclkit::core::DeviceInfo &device);

} // namespace oclkit_wrapper
