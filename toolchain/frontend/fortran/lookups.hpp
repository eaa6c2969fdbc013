// Where flang looks for a Fortran source's included files and modules.
#pragma once

#include "frontend/frontend.hpp"

namespace oclcc {

/// Notes those places, and the modules that the source makes. It needs none of the modules that the source uses, and
/// does not fail on a mistake in it. `dependencies` has the files that a compile has found, if there was one.
void look_up_fortran_files(const std::string &source, const Options &options, Dependencies &dependencies);

} // namespace oclcc
