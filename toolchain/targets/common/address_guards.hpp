// Tests of addresses that a kernel makes of the host's numbers. No launch can check those, since no type says where
// they are.
#pragma once

#include "link/link.hpp"

namespace oclcc {

/// An access that is right only if its pointer is in a buffer whose address has been taken.
struct Suspect {
  Instruction *access;
  Value *pointer;
  bool may_be_in_state; ///< it is also right if it points to the heap or a variable
};

/// Makes each fault when it is wrong. That is no error of the link, because correct programs have such accesses on
/// paths that never run.
void guard_accesses(Module &module, Side side, const Options &options, ArrayRef<Suspect> suspects);

} // namespace oclcc
