// Typed host stubs, generated from a module's manifest alone. Nothing here uses LLVM.
#pragma once

#include "format/module.hpp"

namespace oclcc {

/// The text of the C++ header for `--header=`. It refers to the symbol oclkit_module_NAME.
std::string cxx_header(const oclkit::format::Module &module);

/// The same for `--c-header=`.
std::string c_header(const oclkit::format::Module &module);

/// What has no stub, and why.
struct Omission {
  oclkit::format::Location location;
  std::string reason;
};

/// The text for `--fortran-module=`: the modules NAME_types and NAME.
std::string fortran_module(const oclkit::format::Module &module, std::vector<Omission> &omissions);

} // namespace oclcc
