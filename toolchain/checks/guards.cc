#include "checks/guards.hpp"

#include "checks/conditions.hpp"
#include "checks/expressions.hpp"
#include "support/ir.hpp"

#include <llvm/IR/PatternMatch.h>

namespace oclcc::checks {
namespace {

/// What one test says of an index.
struct Verdict {
  Guard guard = Guard::none;
  bool bounded_below = false; ///< `i >= last` alone may mean the last index; with an upper bound it is a window
  bool bounded_above = false;
};

bool has_constant_offset(const Value *value) {
  using namespace PatternMatch;
  return match(without_conversions(value),
               m_CombineOr(m_c_Add(m_Value(), m_ConstantInt()), m_Sub(m_Value(), m_ConstantInt())));
}

/// `i % 2` and `i & 7` have each of their values again and again.
bool is_periodic(const Value *value) {
  using namespace PatternMatch;
  return match(without_conversions(value),
               m_CombineOr(m_IRem(m_Value(), m_ConstantInt()), m_And(m_Value(), m_ConstantInt())));
}

bool takes_a_lock(const Instruction &instruction) {
  const Function *callee = callee_of(instruction);
  return callee &&
         is_contained({"pthread_mutex_lock", "pthread_spin_lock", "pthread_rwlock_wrlock", "mtx_lock", "sem_wait"},
                      callee->getName());
}

class Judge {
public:
  Judge(const Variations &variations, unsigned dimension, bool per_round)
      : variations_(variations), bit_(1 << dimension), per_round_(per_round) {}

  Verdict of_test(const Value &condition, bool outcome) const {
    const Variation variation = variations_.of(&condition);
    if (!(variation.possibly & bit_)) return {};
    if (variation.atomic || (per_round_ && variation.iterates)) return {Guard::one};
    const auto *test = dyn_cast<CmpInst>(&condition);
    if (!test) return {Guard::data};
    const bool swapped = !(variations_.of(test->getOperand(0)).possibly & bit_);
    CmpInst::Predicate relation = outcome ? test->getPredicate() : test->getInversePredicate();
    if (swapped) relation = CmpInst::getSwappedPredicate(relation);
    const Value *side = test->getOperand(swapped), *bound = test->getOperand(!swapped);
    if (is_contained({CmpInst::ICMP_EQ, CmpInst::FCMP_OEQ, CmpInst::FCMP_UEQ}, relation)) return {of_equality(*side)};
    if (!is_of_index(variation) || variation.folded & bit_ || test->isFPPredicate() ||
        variations_.of(bound).possibly & bit_)
      return {relation == CmpInst::ICMP_NE && is_of_index(variation) && is_periodic(side) ? Guard::none : Guard::data};
    return relation == CmpInst::ICMP_NE ? Verdict{} : of_inequality(relation, side, bound);
  }

  Guard of_equality(const Value &side) const {
    const Variation variation = variations_.of(&side);
    if (!(variation.possibly & bit_)) return Guard::none;
    if (variation.atomic || (per_round_ && variation.iterates)) return Guard::one;
    return !is_of_index(variation) ? Guard::equality : is_periodic(&side) ? Guard::none : Guard::one;
  }

private:
  bool is_of_index(const Variation &variation) const { return variation.computed & ~variation.loaded & bit_; }

  Verdict of_inequality(CmpInst::Predicate relation, const Value *side, const Value *bound) const {
    const auto *constant = dyn_cast<ConstantInt>(bound);
    const bool strict = CmpInst::isStrictPredicate(relation);
    // Ranges start at 0 or 1, so `i <= 1` may be the first index, and `i >= 3` the last of a range of known size.
    if (ICmpInst::isLT(relation) || ICmpInst::isLE(relation))
      return {constant && constant->getValue().sle(1 + strict) ? Guard::one : Guard::none, false, !constant};
    if (constant) return {constant->getValue().sge(3 - strict) ? Guard::one : Guard::none};
    if (variations_.of(bound).computed) return {};
    if (has_constant_offset(side) || has_constant_offset(bound)) return {Guard::one};
    return {Guard::none, true};
  }

  const Variations &variations_;
  unsigned bit_;
  bool per_round_;
};

/// For each block, the least over the paths to it of the best score on the path.
DenseMap<const BasicBlock *, int> spread(Function &item,
                                         function_ref<int(const BasicBlock &, const BasicBlock &)> score) {
  DenseMap<const BasicBlock *, int> result{{&item.getEntryBlock(), 0}};
  const ReversePostOrderTraversal<Function *> order(&item);
  for (const BasicBlock *from : order) {
    const int reached = result.lookup(from);
    for (const BasicBlock *to : successors(from)) {
      int &known = result.try_emplace(to, Conditions::everything).first->second;
      known = std::min(known, std::max(reached, score(*from, *to)));
    }
  }
  return result;
}

} // namespace

Guards::Guards(Function &item, const Variations &variations, const LoopInfo &loops, unsigned dimension,
               bool per_round) {
  const Judge judge(variations, dimension, per_round), plain_judge(variations, dimension, false);
  const auto conditions = [](const Judge &by, auto member) {
    return Conditions(
        [&by, member](const Value &test, bool outcome) { return static_cast<int>(by.of_test(test, outcome).*member); });
  };
  const Conditions guards = conditions(judge, &Verdict::guard), exits = conditions(plain_judge, &Verdict::guard);
  strongest_ = spread(item, [&](const BasicBlock &from, const BasicBlock &to) {
    if (any_of(from, takes_a_lock)) return static_cast<int>(Guard::one);
    if (const auto *choice = dyn_cast<SwitchInst>(from.getTerminator()); choice && choice->getDefaultDest() != &to)
      return static_cast<int>(judge.of_equality(*choice->getCondition()));
    const Loop *loop = loops.getLoopFor(&from);
    if (!loop || !loop->isLoopExiting(&from)) return guards.of_edge(from, to);
    // Every index starts a loop with the same round, and leaves it in the end, unless it waits for a lock.
    if (variations.of(from.getTerminator()).atomic) return static_cast<int>(Guard::one);
    if (!loop->contains(&to) && loop->getExitingBlock()) return 0;
    return exits.of_edge(from, to);
  });
  for (const auto &[result, member] :
       {std::pair(&bounded_below_, &Verdict::bounded_below), std::pair(&bounded_above_, &Verdict::bounded_above)}) {
    const Conditions bounds = conditions(judge, member);
    *result = spread(item, [&](const BasicBlock &from, const BasicBlock &to) { return bounds.of_edge(from, to); });
  }
}

Guard Guards::at(const BasicBlock &block) const {
  if (bounded_below_.lookup(&block) && !bounded_above_.lookup(&block)) return Guard::one;
  return static_cast<Guard>(std::min(strongest_.lookup(&block), static_cast<int>(Guard::one)));
}

} // namespace oclcc::checks
