#pragma once

#include "support/llvm.hpp"

namespace oclcc::portable {

/// Whether all of this work-group's global ids in x are below a count. It may always say no.
constexpr const char *whole_group = "oclkit_whole_group";
constexpr const char *whole_group_definition = R"(#if defined __x86_64__ || defined __aarch64__
#define oclkit_whole_group(count) ((get_group_id(0) + 1) * get_local_size(0) <= (count))
#else
#define oclkit_whole_group(count) false
#endif
)";

/// Spares whole work-groups the test that an index is in range, in a launch kernel without reductions or in its
/// specialised copy. The bounds are its parameters from `first_bound` on.
void skip_guard_in_whole_groups(Function &kernel, unsigned first_bound);

} // namespace oclcc::portable
