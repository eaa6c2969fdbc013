// C lets a compiler assume that a pointer is aligned for its type, but programs written for x86 cast bytes to wider
// types anyway. A GPU's queue dies of such an access.
#pragma once

#include "support/llvm.hpp"

namespace oclcc {

/// Lowers the stated alignment of each access whose address the user's C may have made by smaller steps, or from a
/// less aligned object. Buffers and what libraries return count as aligned. The IR must not have been optimised.
/// `roots` has one list for each kernel.
void admit_misalignment(Module &module, ArrayRef<SmallVector<Function *>> roots);

} // namespace oclcc
