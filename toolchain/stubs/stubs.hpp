// Typed host stubs, generated from a module's manifest alone. Nothing here uses LLVM.
#pragma once

#include "format/module.hpp"

namespace oclcc {

/// The text of the C++ header for `--header=`. All that it defines or refers to has the module's id in its symbol.
std::string cxx_header(const oclkit::format::Module &module);

/// The same for `--c-header=`.
std::string c_header(const oclkit::format::Module &module);

/// What has no stub, and why.
struct Omission {
  oclkit::format::Location location;
  std::string reason;
};

/// The text for `--fortran-module=`: the module NAME, after one for its derived types if it has any.
std::string fortran_module(const oclkit::format::Module &module, std::vector<Omission> &omissions);

} // namespace oclcc
