#pragma once

#include "frontend/directives/pragma.hpp"

namespace oclcc::directives {

/// A kernel with no index is one thread, which can do without most directives.
enum class Affects { any_kernel, indices };

/// Makes `problem` a build error for the kernels that reach the function.
void note_problem(Function &function, const Pragma &pragma, Affects affects, const Twine &problem);

} // namespace oclcc::directives
