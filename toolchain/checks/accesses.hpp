// Follows the address of a variable to where it is read and written.
#pragma once

#include "support/llvm.hpp"

namespace oclcc::checks {

struct Access {
  enum Kind {
    read,
    write,
    update,  ///< a write whose value comes from the same place
    unknown, ///< the address goes where it cannot be followed
  };
  Kind kind;
  const Instruction *instruction; ///< null, as is `origin`, if another variable's initial value holds the address
  const Function *origin;         ///< the function that names the variable, and may have passed it on
  std::uint64_t offset;
  std::uint64_t size; ///< 0 where a subscript adds to the offset
};

std::vector<Access> accesses_to(const GlobalVariable &variable);

} // namespace oclcc::checks
