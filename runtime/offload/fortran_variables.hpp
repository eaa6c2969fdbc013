// The variables that Fortran's constructs name, as items of the table.
#pragma once

#include "offload/clauses.hpp"

#include <deque>

namespace oclkit::offload {

struct FortranVariable {
  std::int32_t use; ///< a format::offload::Use
  const char *name; ///< as Item has it
  ArrayShape shape; ///< with no first element if it is absent or not allocated
  const TypeLayout *layout = nullptr;
  const FortranVariable *section = nullptr; ///< the only one that its construct names, which then stands for it

  bool has(std::int32_t some) const { return (use & some) != 0; }
  /// It refers to this object.
  Item item() const;
};
using FortranVariables = std::vector<FortranVariable>;

/// Makes the declared ones present. Then lists what the rest map, with the components of those that are deep, which
/// `components` keeps. With `may_borrow`, what no clause names may stay in the host's memory.
Items list_items(Table &table, const FortranVariables &variables, std::deque<FortranVariable> &components,
                 bool may_borrow, const Line &line);

/// Makes each descriptor in a variable that is present, and in what those lead to, say what the host's says.
void attach_components(Table &table, const FortranVariable &variable);

/// Says that the host has freed some memory, which may be a declared variable's.
void forget_declared(void *memory);

} // namespace oclkit::offload
