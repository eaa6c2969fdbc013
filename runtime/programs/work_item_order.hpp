// PoCL 3 runs a work-group as a loop that it declares free of dependences. LLVM then joins strided accesses, and moves
// a work-item's store past its own later load. One access in the loop without that declaration makes LLVM check for
// itself. It then vectorises less, so kernels that cannot be harmed are left as they are.
#pragma once

#include "devices/devices.hpp"
#include "programs/source.hpp"

namespace oclkit::core {

/// What must come before OpenCL C on this device; usually nothing.
std::string ordering_prelude(const DeviceInfo &device, const DriverSource &source);

} // namespace oclkit::core
