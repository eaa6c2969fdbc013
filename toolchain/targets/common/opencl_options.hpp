// A driver applies its options to a whole program, though that may hold several files, each with rules of its own.
#pragma once

#include "format/unit.hpp"
#include "support/llvm.hpp"

namespace oclcc {

/// The options for a kernel of the last of `files`. It keeps a permission to change results only if all the code that
/// it `reaches` has given it, and gets what any file requires.
std::string program_options(ArrayRef<const format::Unit *> files, ArrayRef<const format::Unit *> reaches,
                            bool reaches_strict_c);

/// Pragmas that undo, for the next file of a program, those of this text.
std::string end_pragmas(StringRef text);

} // namespace oclcc
