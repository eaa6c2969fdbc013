// A kernel with reductions has fewer work-items than indices, and each takes a share of the range.
#pragma once

#include "format/module.hpp"
#include "link/reductions.hpp"

namespace oclcc::device {

/// Whether the work-group has a single work-item, as it has on a CPU. Code must be right with `false` in any case.
Value *is_alone(IRBuilderBase &builder);

/// Makes the function that runs `item` for one work-item's share. It takes the item's arguments after its indices, and
/// then the bounds. It is apart from the kernel so that a fault leaves only it: every work-item must reach the
/// barriers. `own` are the reductions of which each work-item has its own copy.
Function *make_share(Function &item, const format::Kernel &kernel, ArrayRef<const Reduction *> own);

} // namespace oclcc::device
