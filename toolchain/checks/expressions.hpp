// Tells whether two values are the same expression of the source. Unlike LLVM's value numbering it takes two loads of
// one place as equal whatever lies between them, and it changes no code.
#pragma once

#include "support/llvm.hpp"

namespace oclcc::checks {

class Expressions {
public:
  /// With `loosely`, any two phis or local variables are alike, as those of two copies of one helper should be.
  explicit Expressions(bool loosely = false) : loosely_(loosely) {}

  /// Equal for equal expressions.
  size_t number(const Value *value);
  bool same(const Value *a, const Value *b) { return number(a) == number(b); }

private:
  bool loosely_;
  DenseMap<const Value *, size_t> numbers_;
};

/// The value before any conversions between number types.
const Value *without_conversions(const Value *value);

} // namespace oclcc::checks
