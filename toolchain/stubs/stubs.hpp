// Typed host stubs, generated from a module's manifest alone. Nothing here uses LLVM.
#pragma once

#include "format/module.hpp"

namespace oclcc {

/// The text of the C++ header for `--header=`. It refers to the symbol oclkit_module_NAME.
std::string cxx_header(const oclkit::format::Module &module);

} // namespace oclcc
