// What the directives of one `target` region say.
#pragma once

#include "frontend/clang.hpp"
#include "frontend/directives/shape.hpp"

#include <clang/AST/StmtOpenMP.h>

namespace oclcc {

using Directive = clang::OMPExecutableDirective;

/// The directives that say together what a combined one would.
SmallVector<Directive *> outermost_directives(Directive &target);

/// It removes the clauses that reduce arrays, since the entry does that.
directives::Shape read_shape(ArrayRef<Directive *> outermost, clang::ASTContext &context);

/// Where the statement is kept that runs for each iteration of a loop directive, or in each team of another.
clang::Stmt *&body_of(Directive &directive);
clang::Stmt *&last_part_of(clang::Stmt &statement);

} // namespace oclcc
