// Device objects are ordinary ELF files, written by LLVM's code generator for the host.
#pragma once

#include "link/link.hpp"

namespace oclcc {

/// Adds units in a section that the host's linker drops, since only a later device link needs them.
void embed_units(Module &module, ArrayRef<Object> objects);

/// Gives the module its id, and adds its record and its symbols. Either table of machine code may be null.
void embed_module(Module &module, Link &link, GlobalVariable *kernels, GlobalVariable *variables);

std::string unit_file(const Object &object);

/// The file that a link makes from `build_module`'s result: relocatable, or with -shared a sealed shared library.
std::string module_file(Module &module, const Link &link);

} // namespace oclcc
