// Whether code writes through an address.
#pragma once

#include "support/llvm.hpp"

namespace oclcc {

struct Writes {
  const Instruction *first = nullptr;
  bool unknown = false; ///< the address goes where it cannot be followed, such as to another file
};
Writes find_writes(const Value &address);
/// For many questions about code that does not change, so that each callee is followed once.
using KnownWrites = DenseMap<const Value *, std::optional<Writes>>;
Writes find_writes(const Value &address, KnownWrites &known);

} // namespace oclcc
