// Which top-level declarations of two OpenCL C files are the same.
#pragma once

#include "format/unit.hpp"
#include "frontend/clang.hpp"

namespace oclcc {

/// Makes each hash cover the file's private names that its declaration uses, directly or not. The same words mean
/// something else in a file that has its own `real` or `scale()`.
void hash_what_they_use(std::vector<format::Declaration> &declarations, const clang::ASTContext &context);

} // namespace oclcc
