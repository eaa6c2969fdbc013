#include "checks/conditions.hpp"

#include <llvm/IR/PatternMatch.h>

namespace oclcc::checks {
namespace {

constexpr unsigned max_condition_depth = 10;

/// Whether a number is made of tests, as in `int first = i == 0`.
bool is_truth_value(const Value &value, unsigned depth = 0) {
  if (value.getType()->isIntegerTy(1)) return true;
  if (depth > 4) return false;
  const auto all_are = [&](auto &&operands) {
    return all_of(operands, [&](const Value *operand) { return is_truth_value(*operand, depth + 1); });
  };
  if (const auto *constant = dyn_cast<ConstantInt>(&value)) return constant->getValue().ule(1);
  if (const auto *select = dyn_cast<SelectInst>(&value)) return all_are(select->operand_values());
  const auto *step = dyn_cast<Instruction>(&value);
  return step && (isa<ZExtInst, TruncInst, PHINode>(step) || step->isBitwiseLogicOp()) &&
         all_are(step->operand_values());
}

} // namespace

int Conditions::of(const Value &condition, bool outcome, unsigned depth) const {
  using namespace PatternMatch;
  if (const auto *constant = dyn_cast<ConstantInt>(&condition)) return constant->isZero() == outcome ? everything : 0;
  if (++depth > max_condition_depth || !is_truth_value(condition)) return score_(condition, outcome);
  const Value *a = nullptr, *b = nullptr;
  if (const auto *test = dyn_cast<ICmpInst>(&condition);
      test && test->isEquality() && isa<ConstantInt>(test->getOperand(1)) && is_truth_value(*test->getOperand(0))) {
    const bool means_true = (test->getPredicate() == CmpInst::ICMP_NE) == match(test->getOperand(1), m_Zero());
    return of(*test->getOperand(0), outcome == means_true, depth);
  }
  if (match(&condition, m_CombineOr(m_ZExt(m_Value(a)), m_Trunc(m_Value(a)))) && is_truth_value(*a))
    return of(*a, outcome, depth);
  if (match(&condition, m_c_Xor(m_Value(a), m_One()))) return of(*a, !outcome, depth);
  if (const bool both = match(&condition, m_And(m_Value(a), m_Value(b)));
      both || match(&condition, m_Or(m_Value(a), m_Value(b)))) {
    const int first = of(*a, outcome, depth), second = of(*b, outcome, depth);
    return both == outcome ? std::max(first, second) : std::min(first, second);
  }
  if (const auto *select = dyn_cast<SelectInst>(&condition)) {
    const auto arm = [&](bool chosen) {
      return std::max(of(*select->getCondition(), chosen, depth), of(*select->getOperand(2 - chosen), outcome, depth));
    };
    return std::min(arm(true), arm(false));
  }
  if (const auto *phi = dyn_cast<PHINode>(&condition)) return of_phi(*phi, outcome, depth);
  return score_(condition, outcome);
}

int Conditions::of_phi(const PHINode &phi, bool outcome, unsigned depth) const {
  int least = everything;
  for (const Use &incoming : phi.incoming_values()) {
    int best = of(*incoming, outcome, depth);
    const BasicBlock *to = phi.getParent(), *from = phi.getIncomingBlock(incoming);
    for (unsigned steps = 0; from && steps < 8 && best != everything; ++steps) {
      best = std::max(best, of_edge(*from, *to, depth + 2));
      to = std::exchange(from, from->getSinglePredecessor());
    }
    least = std::min(least, best);
  }
  return least;
}

int Conditions::of_edge(const BasicBlock &from, const BasicBlock &to, unsigned depth) const {
  const auto *branch = dyn_cast<BranchInst>(from.getTerminator());
  if (!branch || !branch->isConditional() || branch->getSuccessor(0) == branch->getSuccessor(1)) return 0;
  return of(*branch->getCondition(), branch->getSuccessor(0) == &to, depth);
}

} // namespace oclcc::checks
