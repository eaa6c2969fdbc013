// What a branch or a select tells of the code that it leads to.
#pragma once

#include "support/llvm.hpp"

namespace oclcc::checks {

/// Scores how much a condition proves, through `&&`, `||`, `!` and truth values that were kept in variables.
class Conditions {
public:
  /// What an edge that is never taken proves.
  static constexpr int everything = 1000;
  /// Scores one plain test, given its outcome. A higher score proves more, and 0 nothing.
  using Score = std::function<int(const Value &test, bool outcome)>;

  explicit Conditions(Score score) : score_(std::move(score)) {}

  int of(const Value &condition, bool outcome, unsigned depth = 0) const;
  int of_edge(const BasicBlock &from, const BasicBlock &to, unsigned depth = 0) const;

private:
  int of_phi(const PHINode &phi, bool outcome, unsigned depth) const;

  Score score_;
};

} // namespace oclcc::checks
