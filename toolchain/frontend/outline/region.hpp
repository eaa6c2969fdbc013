// A compute region, as the launches that it takes.
#pragma once

#include "frontend/outline/uses.hpp"

namespace oclcc::outline {

/// What clauses, and the locality of `do concurrent`, say of variables.
struct Sharing {
  Symbols privates, firstprivates, lastprivates, shared;
  std::map<std::int32_t, std::string> reductions; ///< each with its operator

  void add(const File &file, const Directive &directive);
  void add(const File &file, const Node &concurrent);
};

struct Loop {
  const Node *counter, *first, *last, *step; ///< `step` may be null
};

/// A part of a region that is one launch, or the control that the host runs around several.
struct Phase {
  enum Kind : std::uint8_t { serial, loops, array_statement, host_loop, host_if };

  Kind kind = serial;
  format::Location location;
  Nodes body;
  /// The loops that become indices, the slowest first; and those between them that stay loops.
  std::vector<Loop> indices, kept;
  Nodes masks, prefix; ///< the conditions and the assignments that stand between those loops
  const Node *innermost = nullptr;
  Sharing sharing;
  bool is_concurrent = false;
  std::string why_serial;
  std::vector<Phase> inner, otherwise;

  /// All that its launch evaluates.
  Nodes code() const;
  /// All that each of its iterations evaluates.
  Nodes iteration() const;
};

/// A procedure or a main program, with the module around it.
struct Unit {
  const Node *node;
  const Unit *host; ///< may be null
  /// The variables whose values, after a loop that sets them, some code may read.
  Symbols exposed;
  bool has_jumps = false;

  bool is_module() const { return node->kind == Node::module || node->kind == Node::submodule; }
  bool is_exposed(const File &file, std::int32_t variable) const;
};

struct Region {
  const Unit &unit;
  const Directive *directive; ///< null for a `do concurrent`
  format::Location location;
  Nodes statements;
  Symbols mapped; ///< by its own clauses, or by those of a construct around it

  // `plan` finds the rest.
  Sharing sharing{};
  std::vector<Phase> phases{};
  /// The scalars that are its own, and that one launch leaves on the device for another.
  Symbols carried{};
  Symbols written{};

  bool is_acc(StringRef word) const { return directive && directive->is_acc && directive->has_word(word); }
  bool is_openmp() const { return directive && !directive->is_acc; }
  /// Whether scalars that no clause names are shared with the host.
  bool copies_scalars() const;
  bool has_one_launch() const { return phases.size() == 1 && phases[0].inner.empty() && phases[0].otherwise.empty(); }
};

void plan(const File &file, Region &region);
void for_each_launch(ArrayRef<Phase> phases, function_ref<void(const Phase &)> visit);

/// The loops of a `do` or a `do concurrent`; none for any other `do`.
std::vector<Loop> loops_of(const Node &do_construct);
/// Null unless it is a `do concurrent`.
const Node *concurrent_of(const Node &do_construct);

/// Fills in a phase with the loops of a nest that can be indices, or else says why there are none.
std::string find_indices(const File &file, const Region &region, const Node &outermost, const Directive *directive,
                         Phase &phase);

/// An assignment to an array, or of a sum or the like, that can run element by element.
struct ArrayStatement {
  const Node *target = nullptr, *mask = nullptr;
  Nodes operands;
  std::string intrinsic;   ///< that reduces the operands; empty for an assignment to an array
  std::vector<Use> arrays; ///< the designators that have a rank

  /// Nothing if it is no such statement. `why_not` is then set if it has arrays all the same.
  static std::optional<ArrayStatement> of(const File &file, const Node &construct, std::string &why_not);
  /// Makes its arrays elements, whose positions from 0 are in `counters`. Returns the number in each dimension.
  std::vector<std::string> take_elements(const File &file, function_ref<std::string(unsigned)> counters,
                                         Replacements &replacements) const;
  /// Its reduction's operator, the value that the target starts with, and the update for an element.
  std::string operation() const;
  std::string start(StringRef variable) const;
  std::string update(const File &file, const Replacements &replacements) const;
};

} // namespace oclcc::outline
