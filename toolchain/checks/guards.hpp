// How many indices can reach each block of a flattened kernel, along one dimension of the range.
#pragma once

#include "checks/variation.hpp"

namespace oclcc::checks {

/// The strongest guard that every path to a block passes. Where a test could be meant either way, it counts as the
/// stronger, so that no correct kernel is refused.
enum class Guard {
  none,     ///< several indices pass, as with `i < n` or `i % 2 == 0`
  data,     ///< the data decides, as with `x[i] > 0`
  equality, ///< a search, `x[i] == key`, which may well find just one
  one,      ///< `i == 0`, or a lock
};

class Guards {
public:
  /// With `per_round`, the question is how many indices reach a block in the same round of its loops.
  Guards(Function &item, const Variations &variations, const LoopInfo &loops, unsigned dimension, bool per_round);

  Guard at(const BasicBlock &block) const;

private:
  DenseMap<const BasicBlock *, int> strongest_, bounded_below_, bounded_above_;
};

} // namespace oclcc::checks
