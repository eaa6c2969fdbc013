// Writes fully lowered IR as OpenCL C 1.2: one statement for each instruction, and a label for each block.
#pragma once

#include "targets/portable/spelling.hpp"

namespace oclcc::portable {

/// The text of `roots` and all that they reach.
std::string print_program(ArrayRef<Function *> roots, Spelling &spelling);

/// The OpenCL extensions that they need.
std::vector<std::string> extensions_of(ArrayRef<Function *> roots);

} // namespace oclcc::portable
