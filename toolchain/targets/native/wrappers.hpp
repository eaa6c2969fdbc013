// Wrappers in the native image: OpenCL C, which a CPU driver compiles, calling the machine code of the C behind it.
#pragma once

#include "targets/native/native.hpp"

namespace oclcc::native {

/// A C function behind a wrapper is run like a kernel with no index, whose first argument receives the result.
format::Kernel shim_kernel(const Shim &shim);
Function *make_shim_item(Module &module, const Shim &shim);

/// Adds the programs of each .cl file that has a wrapper. The shims' items are the last of `items`, which are by slot,
/// and must have their fault checks.
void add_wrapper_programs(Link &link, ArrayRef<Function *> items);

} // namespace oclcc::native
