// Wrappers in the native image: OpenCL C, which a CPU driver compiles, calling the machine code of the C behind it.
#pragma once

#include "backends/device/wrappers.hpp"

namespace oclcc::native {

/// A C function behind a wrapper is run like a kernel with no index, whose first argument receives the result.
format::Kernel shim_kernel(const device::Shim &shim);
Function *make_shim_item(Module &module, const device::Shim &shim);

/// Adds the program of each .cl file that has a wrapper. The shims have consecutive slots from `first_slot`.
void add_wrapper_programs(Link &link, const device::Wrappers &wrappers, size_t first_slot);

} // namespace oclcc::native
