// How a launch combines the partial results of a variable.
#pragma once

#include "frontend/directives/shape.hpp"
#include "frontend/outline/variables.hpp"

namespace oclcc::outline {

struct Reduction {
  /// Nothing if only a run in order can give the result.
  static std::optional<Reduction> of(const File &file, const Variable &variable);

  directives::Shape::Reduced described;
  /// For one that the program has declared: statements about `omp_out` and `omp_in`, and about `omp_priv`.
  std::string combiner{}, initializer{};
};

/// How the names of a kernel's procedures for those start.
constexpr const char *combiner_name = "oclkit_combiner_", *initializer_name = "oclkit_initializer_";

} // namespace oclcc::outline
