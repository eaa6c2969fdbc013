// Whether two files mean the same thing by one name.
#pragma once

#include "format/unit.hpp"

namespace oclcc {

/// What differs, as in "parameter 2 differs"; empty if they agree.
/// OpenCL C lacks many of C's type names, so across languages the sign of an integer need not agree.
std::string disagreement(const oclkit::format::Function &a, const oclkit::format::Function &b, bool any_sign = false);
std::string disagreement(const oclkit::format::Variable &a, const oclkit::format::Variable &b);

/// Whether the structs that their pointers lead to have the same layouts.
bool has_same_pointees(const oclkit::format::Function &a, const oclkit::format::Function &b);
bool has_same_pointees(const oclkit::format::Variable &a, const oclkit::format::Variable &b);

} // namespace oclcc
