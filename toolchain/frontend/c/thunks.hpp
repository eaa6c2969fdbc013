// How a struct or a complex number is passed is the target's business, and clang's. Generated code therefore calls
// such functions through a thunk that takes everything by address.
#pragma once

#include "frontend/clang.hpp"

namespace oclcc {

/// The name of a function's thunk; empty if its arguments and result are all plain IR values.
std::string thunk_name(const clang::FunctionDecl &function);

/// void thunk(R *result, A *a, B *b) { *result = function(*a, *b); }
clang::FunctionDecl *make_thunk(clang::FunctionDecl &function);

} // namespace oclcc
