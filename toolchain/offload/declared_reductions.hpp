// The functions that clang makes of a `declare reduction`, as those of an entry's OCL_REDUCE.
#pragma once

#include "frontend/directives/shape.hpp"

namespace oclcc::offload {

struct DeclaredReduction {
  Function *combiner;
  Function *initializer; ///< null if a private copy starts as zeros
  std::uint64_t size;

  /// Finds them by their calls for a variable. Nothing if a private copy's first value depends on that variable's.
  static std::optional<DeclaredReduction> of(Argument &variable, const directives::Shape::Reduced &reduced);

  /// `name` is format::Parameter::thunks.
  void add_thunks(const std::string &name) const;
};

} // namespace oclcc::offload
