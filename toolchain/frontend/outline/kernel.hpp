// One launch of a region, as a subroutine for flang.
#pragma once

#include "frontend/directives/shape.hpp"
#include "frontend/outline/variables.hpp"

namespace oclcc::outline {

/// The subroutines that a kernel calls, and that are replaced in its IR: (level, count, first, last), and one that
/// makes 32 bits of a number that fits.
constexpr const char *share_call = "oclkit_share", *narrow_call = "oclkit_narrow";

struct Kernel {
  /// `starts` makes it the launch that gives the target of an array statement's reduction its first value.
  Kernel(const File &file, const Region &region, const Phase &phase, std::uint64_t id, bool starts = false);

  std::uint64_t id;
  std::string name;
  const Unit *unit;
  std::vector<Variable> variables;
  /// The subroutine's statement, what it takes from the procedure around the region, and the rest. The second may lose
  /// what flang cannot read.
  Statement heading;
  Nodes imports, definitions;
  Code constants_and_types, rest;
  /// Positions in `constants_and_types` at which the `definitions` stand.
  std::vector<size_t> definition_places;
  Code type_imports;
  Nodes called;                ///< all its code, for the procedures that it names
  StringSet<> reduction_words; ///< of its `declare reduction`s, for which flang has no tree

  /// The subroutine takes each of these, and then its bounds unless it is a value.
  std::vector<directives::Capture> captures;
  directives::Shape shape;
};

/// The `use` statements of a procedure, and of those around it.
Nodes uses_of_modules(const Unit &unit);

} // namespace oclcc::outline
