#include "bounds/formulas.hpp"

namespace oclcc::bounds {

Formulas::Formulas() {
  constant(0);
  constant(1);
  entries_.push_back({{}, false, false});
}

std::optional<std::int64_t> Formulas::value_of(Formula formula) const {
  const format::Node &node = entries_[formula].node;
  return node.op == Op::constant ? std::optional(node.value) : std::nullopt;
}

Formula Formulas::make(const format::Node &node) {
  Entry entry{node, true, true};
  if (node.op == Op::constant) {
    entry.may_be_true = node.value != 0;
    entry.may_be_false = node.value == 0;
  } else if (node.op == Op::select) {
    const Entry &condition = entries_[node.a], &a = entries_[node.b], &b = entries_[node.c];
    for (const auto may : {&Entry::may_be_true, &Entry::may_be_false})
      entry.*may = (condition.may_be_true && a.*may) || (condition.may_be_false && b.*may) || (a.*may && b.*may);
    if (!entry.may_be_true && !entry.may_be_false) return unknown;
  } else if (node.operand_count() != 0 && (node.a == unknown || node.b == unknown)) {
    return unknown;
  }
  const auto [place, is_new] =
      known_.try_emplace({node.op, node.bits, node.a, node.b, node.c, node.value}, entries_.size());
  if (is_new) entries_.push_back(entry);
  return place->second;
}

Formula Formulas::binary(Op op, unsigned bits, Formula a, Formula b) {
  if ((op == Op::add || op == Op::multiply) && value_of(a)) std::swap(a, b);
  const auto left = value_of(a), right = value_of(b);
  if (op == Op::less && left && right) return *left < *right ? yes : no;
  if (bits == 64 && ((op == Op::add && right == 0) || (op == Op::multiply && right == 1))) return a;
  if (op == Op::multiply && right == 0) return b;
  return make({op, bits, a, b});
}

Formula Formulas::select(Formula condition, Formula a, Formula b) {
  if (condition == yes || a == b) return a;
  if (condition == no) return b;
  return a == yes && b == no ? condition : make({Op::select, 64, condition, a, b});
}

Formula Formulas::less(Formula a, Formula b, bool is_signed) {
  const Formula below = binary(Op::less, 64, a, b);
  if (is_signed) return below;
  const Formula b_is_large = less(b, no);
  return select(less(a, no), both(b_is_large, below), either(b_is_large, below));
}

Formula Formulas::truncate(Formula a, unsigned bits) {
  return bits == 1 ? binary(Op::bit_and, 64, a, yes) : binary(Op::add, bits, a, no);
}

Formula Formulas::zero_extend(Formula a, unsigned from) {
  if (from == 1 || from == 64) return a;
  const auto mask = static_cast<std::int64_t>(maxUIntN(from));
  const auto value = value_of(a);
  return value ? constant(*value & mask) : binary(Op::bit_and, 64, a, constant(mask));
}

Formula Formulas::unsigned_binary(Op op, unsigned bits, Formula a, Formula b) {
  if (bits < 64) return binary(op, bits, zero_extend(a, bits), zero_extend(b, bits));
  return select(either(less(a, no), less(b, no)), unknown, binary(op, bits, a, b));
}

format::Footprint Formulas::finish(ArrayRef<format::BufferAccess> accesses) const {
  format::Footprint footprint;
  DenseMap<Formula, Formula> moved;
  // A node is added after its operands. A work list keeps long chains of conditions off the stack.
  const auto move = [&](Formula root) {
    for (SmallVector<Formula> work{root}; !work.empty();) {
      format::Node node = entries_[work.back()].node;
      const std::array<Formula *, 3> operands{&node.a, &node.b, &node.c};
      const size_t waiting = work.size();
      for (Formula *operand : ArrayRef(operands).take_front(node.operand_count()))
        if (const auto found = moved.find(*operand); found != moved.end())
          *operand = found->second;
        else
          work.push_back(*operand);
      if (work.size() == waiting && moved.try_emplace(work.pop_back_val(), footprint.nodes.size()).second)
        footprint.nodes.push_back(node);
    }
    return moved[root];
  };
  for (format::BufferAccess access : accesses.take_front(format::Footprint::max_accesses)) {
    const size_t before = footprint.nodes.size();
    for (Formula *root : {&access.guard, &access.begin, &access.end}) *root = move(*root);
    if (footprint.nodes.size() > format::Footprint::max_nodes) {
      footprint.nodes.resize(before);
      break;
    }
    footprint.accesses.push_back(std::move(access));
  }
  return footprint;
}

} // namespace oclcc::bounds
