// From flang's scopes and symbols to the procedures and globals of a Source.
#pragma once

#include "frontend/fortran/source.hpp"

#include <flang/Semantics/scope.h>

#include <functional>

namespace oclcc::fortran {

using Locate = std::function<oclkit::format::Location(const Fortran::semantics::Symbol &)>;

/// What flang calls a procedure or a global in the IR. Its own function for this would need MLIR's libraries.
std::string linker_name(const Fortran::semantics::Symbol &symbol);

/// Adds what a scope and those inside it declare, but for the compiler's own modules.
void describe_scope(const Fortran::semantics::Scope &scope, const Locate &locate, Source &source);

} // namespace oclcc::fortran
