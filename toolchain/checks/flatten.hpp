// Makes each kernel one function in SSA form, so that a check sees through helpers, structs and descriptors.
#pragma once

#include "link/link.hpp"

namespace oclcc::checks {

/// One function for each kernel: an entry's item, or one that names the C functions which a wrapper calls.
std::vector<Function *> make_roots(const Link &link, Module &module);

/// Drops what the items do not reach, and inlines their calls, in a time that grows as the code does. Only recursion
/// and very large trees of calls stay calls. Every load and store of shared memory stays where the source has it.
void flatten(const Link &link, Module &module, ArrayRef<Function *> items);

/// Folds constants, and removes the code that they rule out.
void fold_constants(Module &module);

} // namespace oclcc::checks
