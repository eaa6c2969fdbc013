// Intel's compiler for GPUs follows an address back through phis and selects, and overflows its stack if it goes round
// a loop that way. So for Intel's compilers such a value gets a zero added in each round, which ends the walk.
#pragma once

#include "support/llvm.hpp"

namespace oclcc::portable {

constexpr const char *kept_definition = R"(#if defined cl_intel_subgroups && defined __SPIR__
#define OCLKIT_KEPT(value) value += get_num_groups(0) == 0
#else
#define OCLKIT_KEPT(value)
#endif
)";

using KeptValues = SmallPtrSet<const PHINode *, 8>;

/// The pointers and offsets at the heads of loops that may come through a round unchanged.
KeptValues find_kept_values(const Function &function);

} // namespace oclcc::portable
