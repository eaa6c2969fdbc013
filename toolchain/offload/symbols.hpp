// What clang lists for its own library of offloading.
#pragma once

#include "frontend/directives/shape.hpp"

namespace oclcc::offload {

constexpr StringLiteral region_prefix = "__omp_offloading_";

inline bool is_region(const Function &function) {
  return function.getName().starts_with(region_prefix) && !function.isDeclaration() && !function.hasLocalLinkage();
}

inline bool is_fortran(const Function &region) {
  return region.getName().starts_with(directives::fortran_region_prefix);
}

/// Removes the list, and returns the variables in it.
SmallVector<GlobalVariable *> take_listed_variables(Module &module);

} // namespace oclcc::offload
