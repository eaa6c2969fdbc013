// OpenMP and OpenACC directives in the code of kernels. Each is honoured, or dropped if that changes nothing, or else
// noted in the IR, to become an error once a kernel is seen to reach it.
#pragma once

#include "frontend/directives/pragma.hpp"
#include "link/reach.hpp"

namespace oclcc::directives {

/// A front end calls `marker(pragma, -1, 0)` where a directive stands, and then `marker(pragma, k, address)` for its
/// k-th private variable. `pragma` is a position in the file's list.
constexpr const char *marker = "__oclkit_directive";

/// Whether a function's argument points to a reduction, of which each index has its own.
using IsReduction = function_ref<bool(const Argument &)>;

/// Replaces the markers in unoptimised IR.
void apply(Module &module, ArrayRef<Pragma> pragmas, IsReduction is_reduction);

void note_threadprivate(GlobalVariable &variable, const Pragma &pragma, StringRef name, bool fortran);

/// Reports the directives that a kernel reaches and that cannot be honoured for it.
void find_lost(const Reach &reach, const format::Kernel &kernel, Errors &errors);

/// The link's complaint about a routine of OpenMP's or OpenACC's library. Empty for any other name.
std::string undefined_problem(StringRef name);

} // namespace oclcc::directives
