// The file for gfortran: its directives become calls of the runtime, and each region also stays as it was, for when the
// program wants the host.
#pragma once

#include "frontend/outline/kernel.hpp"

#include <deque>

namespace oclcc::outline {

class HostFile {
public:
  /// `seed` tells this file's kernels from those of any other.
  HostFile(const File &file, bool has_stdpar, std::uint64_t seed);

  /// Gives the runtime a way to find a variable of a module, or a common block, that a procedure mentions.
  void add_getter(const Unit &unit, const Node &name);
  bool is_changed() const { return !replaced_.empty() || !inserted_.empty(); }
  std::string text() const;

  std::deque<Unit> units;
  std::deque<Kernel> kernels;
  std::vector<directives::HostVariable> variables;

private:
  void visit_unit(const Node &node, const Unit *host);
  void declare(const Unit &unit);
  void visit_block(const Node &node, const Unit &unit);
  /// Each returns how many of the statements it has taken.
  size_t take_directive(const Directive &directive, ArrayRef<const Node *> statements, const Unit &unit);
  size_t take_region(const Directive *directive, ArrayRef<const Node *> statements, const Unit &unit);
  void write_region(const Region &region, bool is_queued, Code &code);
  void check_shapes(const Node &assignment, Code &code) const;
  Replacements fetch_values(const Region &region, const Node &statement, Code &code) const;
  void write_phases(const Region &region, ArrayRef<Phase> phases, Code &code);
  void write_original(const Region &region, Code &code) const;
  void pass_clauses(const Directive &directive, const Unit &unit, Code &code);
  std::string getter_of_block(const Symbol &block);

  const File &file_;
  bool has_stdpar_;
  std::uint64_t seed_;
  struct Replaced {
    size_t last;
    Code code;
  };
  std::map<size_t, Replaced> replaced_; ///< by the first line
  std::map<size_t, Code> inserted_;     ///< by the line that follows
  std::vector<Symbols> mapped_;         ///< by each `data` construct that is open
  std::vector<bool> opens_block_;       ///< the same: whether it has put its statements in a `block`
  StringMap<std::string> getters_;
};

} // namespace oclcc::outline
