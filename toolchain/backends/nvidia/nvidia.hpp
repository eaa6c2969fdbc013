#pragma once

#include "passes/passes.hpp"

namespace oclcc::nvidia {

/// Copies a kernel for launches that meet the conditions of format::Variant::fast_symbol: its buffers do not overlap,
/// and its indices take 32 bits.
Function *make_fast_twin(Function &kernel, unsigned indices);

/// Replaces OpenCL C's functions and libm by NVIDIA's registers, instructions and libdevice calls.
void translate_builtins(Module &module);

/// An atomic on a thread's own memory is illegal there, and needless.
void guard_atomics(Module &module);

} // namespace oclcc::nvidia
