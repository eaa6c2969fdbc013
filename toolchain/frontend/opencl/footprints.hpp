// The footprints of OpenCL C kernels, which the link cannot find, since it has only their text.
#pragma once

#include "frontend/invoke.hpp"

namespace oclcc {

/// `checked` has compiled the unit's text without an error.
void add_footprints(format::Unit &unit, Invocation checked, const Options &options);

} // namespace oclcc
