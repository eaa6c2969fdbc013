#pragma once

#include "passes/passes.hpp"

namespace oclcc::nvidia {

/// Makes a fast twin run several indices in each work-item, if that pays. Returns format::Variant::fast_span.
unsigned coarsen(Function &twin, unsigned first_bound, unsigned indices);

/// Replaces OpenCL C's functions and libm by NVIDIA's registers, instructions and libdevice calls.
void translate_builtins(Module &module);

/// An atomic on a thread's own memory is illegal there, and needless.
void guard_atomics(Module &module);

} // namespace oclcc::nvidia
