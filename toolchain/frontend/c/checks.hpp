// Mistakes that only the syntax tree of a C file shows.
#pragma once

#include "frontend/clang.hpp"

namespace oclcc {

/// Reports, as clang's own diagnostics, marks in the wrong place and reductions that are used as something else.
void check_marks(clang::ASTContext &context);

/// The first access such as u[x][y], where x and y are the function's first two parameters, if most are like it.
clang::SourceLocation find_strided_access(const clang::FunctionDecl &function);

} // namespace oclcc
