// Keeps one file's floating-point options from changing another file's results, once both are in one module.
#pragma once

#include "support/llvm.hpp"

namespace oclcc {

/// Makes a file call its own copies of inline functions. The linker keeps one copy, with the rules of some other file.
void call_own_inline_functions(Module &file);

/// Unless all of the user's code assumes that numbers are finite, none of it may: after inlining, the optimiser would
/// apply that assumption to the values that the other code tests.
void confine_fast_math(Module &joined);

/// Whether what these functions reach has arithmetic, and all of it allows fast-math. Ask before optimising, which
/// drops such marks.
bool is_all_fast_math(ArrayRef<Function *> roots);

} // namespace oclcc
