// The steps that read clang's tree or IR of an OpenCL C file.
#pragma once

#include "frontend/invoke.hpp"
#include "frontend/opencl/outline.hpp"

namespace oclcc {

/// Describes the footprints of the kernels, which the link cannot do, since it has only their text.
/// `checked` has compiled the unit's text without an error.
void add_footprints(format::Unit &unit, Invocation checked, const Options &options);

/// Makes each hash cover the file's private names that its declaration uses, directly or not. The same words mean
/// something else in a file that has its own `real` or `scale()`.
void hash_what_they_use(std::vector<format::Declaration> &declarations, const clang::ASTContext &context);

/// Fills in Outline::stops and `takes_caller`. `declarations` has one for each of the outline's parts.
void add_stops(Outline &outline, ArrayRef<const clang::ValueDecl *> declarations, const clang::ASTContext &context);

} // namespace oclcc
