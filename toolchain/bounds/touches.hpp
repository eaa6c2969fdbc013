// What one instruction reads and writes, and where it is in the user's source.
#pragma once

#include "format/unit.hpp"
#include "support/llvm.hpp"

namespace oclcc::bounds {

struct Touch {
  Value *pointer;
  Value *bytes;
  Align align;
  bool writes;
};

SmallVector<Touch, 2> touches_of(Instruction &instruction);

/// An instruction's place in the source. For inlined code of our own libraries, that is the user's call.
format::Location users_location(const Instruction &instruction);

/// Puts the body of the kernel's thunk, if it has one, in its item.
void inline_thunk(Function &item, const format::Function &entry);

} // namespace oclcc::bounds
