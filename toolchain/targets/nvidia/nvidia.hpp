#pragma once

#include "lower/passes.hpp"
#include "support/target.hpp"

namespace oclcc::nvidia {

/// Makes a fast twin run several indices in each work-item, if that pays. Returns format::Variant::fast_span.
unsigned coarsen(Function &twin, unsigned first_bound, unsigned indices);

/// Unrolls short counted loops that may also end early, as searches and iterations to a tolerance do.
void unroll_loops_with_early_exits(Module &module, const PassOptions &passes);

/// In the loops of kernels with reductions, starts each round's loads from buffers together.
void hoist_loads(Module &module);

/// Gives each access that would take four or more pieces a path for when its address is aligned.
void try_aligned_accesses(Module &module);

/// Replaces OpenCL C's functions and libm by NVIDIA's registers, instructions and libdevice calls.
void translate_builtins(Module &module);

/// An atomic on a thread's own memory is illegal there, and needless.
void guard_atomics(Module &module);

} // namespace oclcc::nvidia
