// OCL_REDUCE(function, identity) in clang's tree.
#pragma once

#include "frontend/clang.hpp"

namespace oclcc {

/// Makes the two thunks of link/reductions.hpp for each such parameter of a kernel, or reports what is wrong with it.
/// `symbol` is the kernel's name in the IR.
SmallVector<clang::FunctionDecl *> make_reduction_thunks(clang::Sema &sema, const clang::FunctionDecl &kernel,
                                                         StringRef symbol);

} // namespace oclcc
