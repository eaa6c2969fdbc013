// How some code uses its variables.
#pragma once

#include "frontend/outline/file.hpp"

namespace oclcc::outline {

using Symbols = std::set<std::int32_t>;
using Nodes = SmallVector<const Node *>;

/// A name in a designator, with the subscripts that follow it.
struct Part {
  const Node *name;
  ArrayRef<Node> subscripts;
};
/// Empty if the node is no designator, nor an expression that is only one.
SmallVector<Part> parts_of(const Node &node);

struct Use {
  SmallVector<Part> parts;
  bool reads = true, writes = false;
  bool sets = false;             ///< all of it gets a value
  bool is_counter = false;       ///< of a `do`
  const Node *inquiry = nullptr; ///< the expression that only asks for its shape or the like

  std::int32_t root() const { return parts[0].name->symbol; }
};
/// In the order in which they happen, within a statement. Directives use nothing.
std::vector<Use> uses_in(const File &file, ArrayRef<const Node *> code);

Symbols written_in(const File &file, ArrayRef<const Node *> code);
Symbols written_atomically(const File &file, ArrayRef<const Node *> code);
inline bool is_number(const Symbol &variable) {
  return variable.rank() == 0 && variable.category != "type" && variable.category != "character";
}
bool mentions(const Node &node, const Symbols &symbols);

/// Follows which variables have certainly been set.
struct Flow {
  Flow(const File &file, ArrayRef<const Node *> code, bool loops_unset = false);

  Symbols read_before_set, set;

private:
  void run(const Node &node, Symbols &known);
  void note(const Node &node, Symbols &known);

  const File &file_;
  bool loops_unset_; ///< what a loop writes does not count as set, at its start or after it
};

/// The operator, as a `reduction` clause spells it, with which the code updates a variable that it uses in no other
/// way. Empty if there is none.
std::string reduction_in(const File &file, ArrayRef<const Node *> code, std::int32_t variable);

/// Why the code may depend on the order of the values of `counter`; empty if it cannot. The scalars in `exempt` are
/// private or reduced, and `is_exposed` says which others later code may read.
std::string find_dependence(const File &file, ArrayRef<const Node *> code, std::int32_t counter, const Symbols &exempt,
                            function_ref<bool(std::int32_t)> is_exposed);

/// Whether two designators with different names may overlap.
bool may_alias(const File &file, const Use &a, const Use &b);
/// "a%b%c", with the number of the symbol for the first.
std::string names_of(const File &file, const Use &use);

} // namespace oclcc::outline
