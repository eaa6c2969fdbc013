// What the steps of directives::apply share.
#pragma once

#include "frontend/directives/directives.hpp"

namespace oclcc::directives {

/// The code that a directive applies to: all between two instructions, in the function's layout.
struct Region {
  const Pragma *pragma;
  Instruction *begin, *end;
  SmallVector<const Value *> privates; ///< the object of each of the pragma's; null if it is not known

  SmallVector<Instruction *> body() const;
};

/// Whether no other index can reach the address.
bool is_private(const Value *address, IsReduction is_reduction);

/// Makes the region's accesses to its variable one atomic operation. Returns why it cannot, or nothing.
StringRef make_atomic(const Region &region, AtomicOrdering order, IsReduction is_reduction);

/// Lets the updates of the region's reduction variables take any order.
void allow_reordering(const Region &region);
void allow_reordering(ArrayRef<Instruction *> code, const Value *object);

/// Whether some instruction may write to a variable.
bool may_write(ArrayRef<Instruction *> code, const Value *object);

/// Whether code after the region reads a private variable, and expects the value that it had before.
bool needs_old_value(const Region &region, const Value *object, ArrayRef<Region> others);

} // namespace oclcc::directives
