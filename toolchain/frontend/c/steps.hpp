// The steps that work on clang's tree of a C file, before code is generated from it.
#pragma once

#include "frontend/clang.hpp"

namespace oclcc {

/// Reports, as clang's own diagnostics, marks in the wrong place and reductions that are used as something else.
void check_marks(clang::ASTContext &context);

/// The first access such as u[x][y], where x and y are the function's first two parameters, if most are like it.
clang::SourceLocation find_strided_access(const clang::FunctionDecl &function);

/// The name of a function's thunk; empty if its arguments and result are all plain IR values.
std::string thunk_name(const clang::FunctionDecl &function);

/// void thunk(R *result, A *a, B *b) { *result = function(*a, *b); }
clang::FunctionDecl *make_thunk(clang::FunctionDecl &function);

} // namespace oclcc
