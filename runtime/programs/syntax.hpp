// An early check of OpenCL C that cannot be built yet, since it calls functions that come later.
#pragma once

#include "programs/source.hpp"

namespace oclkit::core {

/// Throws a BuildError with the compiler's messages. A success is cached. Without oclcc it does nothing, and leaves
/// the build to say so.
void check_syntax(const Recipe &recipe);

} // namespace oclkit::core
