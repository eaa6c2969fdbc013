// From clang's declarations to the manifest's.
#pragma once

#include "format/unit.hpp"
#include "frontend/clang.hpp"

namespace oclcc {

/// Whether OCL_KERNEL, OCL_SUM or the like is on it: `name` is "kernel", "sum", ...
bool has_mark(const clang::Decl &declaration, StringRef name);

/// The role that each mark of a reduction on it gives.
SmallVector<format::Role, 1> reduction_marks(const clang::Decl &declaration);
/// The call that holds the arguments of a mark, such as "custom" for OCL_REDUCE; or null.
const clang::CallExpr *mark_arguments(const clang::Decl &declaration, StringRef name);
/// The function that its OCL_REDUCE names; or null.
clang::FunctionDecl *reducing_function(const clang::Decl &declaration);

format::Type describe_number(const clang::ASTContext &context, clang::QualType number);

/// All but the linkage.
format::Function describe(const clang::FunctionDecl &function);
format::Variable describe(const clang::VarDecl &variable);

/// Calls `visitor` for a statement and all that it holds.
void walk(const clang::Stmt *statement, function_ref<void(const clang::Stmt &)> visitor);

} // namespace oclcc
