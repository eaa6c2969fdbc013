// An entry's indices have 64 bits, and so has the arithmetic on them, which lets the optimiser see how an address
// moves. A program's counters are mostly `int`, and the optimiser soon forgets that their sums cannot overflow.
#pragma once

#include "support/llvm.hpp"

namespace oclcc::directives {

/// For code that no pass has changed yet. `is_index` picks the values from which the counters are worked out.
void widen_subscripts(Function &function, function_ref<bool(const Value *)> is_index);

} // namespace oclcc::directives
