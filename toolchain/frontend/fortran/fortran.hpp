// Fortran, through flang: what the rest of oclcc needs of it.
//
// Procedures and variables keep flang's linker names in the IR and in a unit. Beside each that the host could name, the
// unit has a second symbol under its plain name: a Function that has only a thunk, or a Variable whose `spelling` is
// the linker name. That symbol is internal, and so unseen by the link, until a directive or an option asks for it.
#pragma once

#include "frontend/frontend.hpp"
#include "link/link.hpp"
#include "link/reach.hpp"

namespace oclcc::fortran {

void compile(Object &object, const Options &options, Dependencies &dependencies);

/// The same for the device's part of a program with directives, which is in the file at `path`. It has no entries, and
/// only the host's side. `finish` sees the IR before our library joins it.
void compile_regions(Object &object, const std::string &path, const Options &options,
                     function_ref<void(Module &)> finish);

/// Shows the link the symbols that --entry and --export name, in any letter case, and puts those in lower case.
void expose_names(std::vector<Input> &inputs, Options &options);

/// Reports what a Fortran kernel must not reach: I/O, allocation, and writes to a scalar that is passed by value.
void find_misuses(const Reach &reach, const format::Kernel &kernel, Errors &errors);

/// The link's complaints about one of flang's names, in Fortran's terms. Empty for any other name.
std::string undefined_problem(const Link &link, const GlobalValue &value);
std::string unset_problem(const Link &link, StringRef name);

} // namespace oclcc::fortran
