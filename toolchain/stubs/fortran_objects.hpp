// The text that takes Fortran's objects with allocatable components to a device, through bindings/c/objects.cc.
#pragma once

#include "format/signature.hpp"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace oclcc::stubs {

extern const char *const list_interfaces;

/// A subroutine `name` that lists the parts of some objects, whose type is called `spelling`.
std::string lister_text(const oclkit::format::Type &type, const std::string &spelling, const std::string &name,
                        llvm::function_ref<std::string(const oclkit::format::Type &)> lister_of);

/// The methods of their buffers. `bind` declares one with a generic name, and gives its own.
std::string object_methods(const oclkit::format::Type &type, const std::string &spelling, const std::string &buffer,
                           const std::string &lister, llvm::function_ref<std::string(const std::string &)> bind);

} // namespace oclcc::stubs
