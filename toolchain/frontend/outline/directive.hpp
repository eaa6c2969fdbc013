// An OpenACC or OpenMP directive, split into its clauses. flang parses what those hold, as the arguments of a call.
#pragma once

#include "frontend/fortran/tree.hpp"
#include "support/llvm.hpp"

namespace oclcc::outline {

using fortran::Node;
using fortran::Symbol;

/// The parts of a list between the separators that are in no brackets or quotes, up to a bracket that closes the list.
/// `rest` gets what follows that.
SmallVector<StringRef> split_list(StringRef text, char separator = ',', StringRef *rest = nullptr);

struct Clause {
  std::string name;     ///< empty for what directly follows the directive's name; `pcopy` and its like become `copy`
  std::string modifier; ///< what comes before a colon
  std::vector<std::string> items;
  /// For each item of a list of variables, its expression; null for a common block.
  std::vector<const Node *> nodes;

  bool lists_variables() const;
};

struct Directive {
  /// `line` starts with the sentinel. Blanks do not matter, as in fixed form.
  explicit Directive(StringRef line);

  std::string text;
  bool is_acc, is_end = false;
  std::string name; ///< "target teams distribute"; empty if it is not known
  std::vector<Clause> clauses;
  std::string unknown_clause;

  bool has_word(StringRef word) const { return is_contained(split(name, ' '), word); }
  const Clause *find(StringRef clause) const;
  bool has(StringRef clause) const { return find(clause) != nullptr; }
  /// The first item of a clause, or `otherwise`.
  std::string value(StringRef clause, StringRef otherwise) const;

  /// Whether it stands among the declarations.
  bool is_declarative() const;
  /// Whether it starts a region.
  bool computes() const;
  /// Whether it applies to the loop that follows.
  bool is_for_loop() const;
};

} // namespace oclcc::outline
