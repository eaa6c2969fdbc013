// Values that a loop accumulates, and whose terms may be taken in any order.
#pragma once

#include "support/ir.hpp"

#include <llvm/Analysis/LoopInfo.h>

namespace oclcc::vectorize {

struct Recurrence {
  PHINode *phi;
  /// One of the operations that update it. For a minimum or maximum by comparison, this is the select.
  Instruction *update;
  SmallVector<Instruction *> steps; ///< all that is computed from it in the loop

  /// What each lane but the first starts with.
  Value *neutral(Value *initial) const;
  /// For scalars or vectors.
  Value *combine(IRBuilderBase &builder, Value *a, Value *b) const;
};

/// Nothing if another order could change the result, and the source does not allow that.
std::optional<Recurrence> find_recurrence(const Loop &loop, PHINode &phi);

} // namespace oclcc::vectorize
