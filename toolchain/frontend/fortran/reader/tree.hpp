#pragma once

#include "frontend/fortran/reader/input.hpp"
#include "frontend/fortran/tree.hpp"

namespace oclcc::fortran {

/// With `only_lines` it keeps OpenMP's and OpenACC's directives, and does not parse. Otherwise it also writes .mod
/// files in the working directory, unless there are errors.
Tree read_tree(const Request &request, bool only_lines);

} // namespace oclcc::fortran
