#pragma once

#include "frontend/clang.hpp"
#include "frontend/opencl/outline.hpp"

namespace oclcc {

/// Fills in Outline::stops and `takes_caller`. `declarations` has one for each of the outline's parts.
void add_stops(Outline &outline, ArrayRef<const clang::ValueDecl *> declarations, const clang::ASTContext &context);

} // namespace oclcc
