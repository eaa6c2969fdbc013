// The nodes of a footprint while it is being built.
#pragma once

#include "format/footprint.hpp"
#include "support/llvm.hpp"

namespace oclcc::bounds {

using Op = format::Node::Op;
/// The position of a node.
using Formula = std::uint32_t;

/// Equal formulas are one node, so that what a guard says of a number also holds where an address uses it.
/// Conditions have three values: besides `yes` and `no` there is `unknown`, for what depends on data.
class Formulas {
public:
  static constexpr Formula no = 0, yes = 1, unknown = 2;

  Formulas();

  Formula make(const format::Node &node);
  Formula constant(std::int64_t value) { return make({Op::constant, 64, 0, 0, 0, value}); }
  Formula binary(Op op, unsigned bits, Formula a, Formula b);
  Formula select(Formula condition, Formula a, Formula b);

  Formula both(Formula a, Formula b) { return select(a, b, no); }
  Formula either(Formula a, Formula b) { return select(a, yes, b); }
  Formula negate(Formula a) { return select(a, no, yes); }
  Formula less(Formula a, Formula b, bool is_signed = true);
  Formula truncate(Formula a, unsigned bits);
  Formula sign_extend(Formula a, unsigned from) { return from == 1 ? select(a, constant(-1), no) : a; }
  Formula zero_extend(Formula a, unsigned from);
  /// A division, remainder or shift of unsigned numbers.
  Formula unsigned_binary(Op op, unsigned bits, Formula a, Formula b);

  /// Whether some launch could make it certain that the condition holds.
  bool may_be_certain(Formula condition) const { return entries_[condition].may_be_true; }

  /// The first accesses that fit a footprint, with only the nodes that they need.
  format::Footprint finish(ArrayRef<format::BufferAccess> accesses) const;

private:
  struct Entry {
    format::Node node;
    bool may_be_true, may_be_false; ///< for certain
  };
  std::optional<std::int64_t> value_of(Formula formula) const;

  std::vector<Entry> entries_;
  std::map<std::tuple<Op, unsigned, Formula, Formula, Formula, std::int64_t>, Formula> known_;
};

} // namespace oclcc::bounds
