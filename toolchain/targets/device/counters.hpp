// Arrays of integer sums, such as a histogram's bins. A private copy for each work-item would not fit a GPU's cache,
// so a work-group shares one in local memory. Integers add up to the same total in any order.
#pragma once

#include "link/reductions.hpp"

namespace oclcc::device {

/// If `item` only ever adds to the reduction's elements, makes those additions safe for a whole work-group at once.
bool share_counters(Function &item, const Reduction &reduction);

/// Adds atomically to 32 or 64 bits, with 32-bit atomics alone. The sum is right once all additions have ended.
void emit_count(IRBuilderBase &builder, Value *address, Value *amount);

} // namespace oclcc::device
