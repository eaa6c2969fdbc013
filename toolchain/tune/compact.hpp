// Keeps large kernels small enough for a driver to build them soon.
#pragma once

#include "tune/choices.hpp"
#include "tune/passes.hpp"

namespace oclcc::tune {

/// Whether a kernel should be compacted, judging by its code after the usual inlining.
bool should_compact(ArrayRef<Function *> roots, const Choices &choices);

/// Takes the place of `simplify` for a module in which `functions` are to stay small.
void simplify_compactly(Module &module, ArrayRef<Function *> functions, unsigned level, PassOptions passes);

/// Whether later passes, and the driver, should keep a function small.
bool is_compact(const Function &function);

/// Before a GPU's optimiser: forbids it and the driver to unroll the loops of compact functions.
void keep_loops_rolled(Module &module);

} // namespace oclcc::tune
