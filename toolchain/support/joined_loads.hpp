// A load through a choice of addresses, as after `std::max(a, b)`, hides which object it reads.
#pragma once

#include "support/llvm.hpp"

namespace oclcc {

/// Where `matters` accepts one of the addresses, turns such loads into a choice of loads if that is safe.
void part_joined_loads(Function &function, function_ref<bool(const Value *)> matters);

} // namespace oclcc
