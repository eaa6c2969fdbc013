// Tests of addresses that a kernel makes of the host's numbers. No launch can check those, since no type says where
// they are.
#pragma once

#include "link/reach.hpp"

namespace oclcc {

/// An access that is right only if its pointer is in a buffer whose address has been taken.
struct Suspect {
  Instruction *access;
  Value *pointer;
  bool may_be_own; ///< it is also right if it points to the kernel's heap, variables, constants or private memory
};

/// Makes each fault when it is wrong. That is no error of the link, because correct programs have such accesses on
/// paths that never run.
void guard_accesses(Module &module, Side side, const Options &options, ArrayRef<Suspect> suspects, const Reach &reach);

/// Makes each of these calls fault if it would free memory of a buffer.
void guard_releases(Module &module, Side side, ArrayRef<Suspect> releases);

/// How the names in libc/native/heap_search.c start. Machine code that has these must report each block to them.
constexpr const char *heap_search = "__oclkit_heap_search";

} // namespace oclcc
