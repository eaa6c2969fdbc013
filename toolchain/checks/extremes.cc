// A minimum's or maximum's partial result may only be compared with a value, to be replaced by it if that is better.
#include "checks/conditions.hpp"
#include "checks/partials.hpp"
#include "lower/passes.hpp"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/PatternMatch.h>

namespace oclcc::checks {
namespace {

class ExtremeFlow : public PartialFlow {
public:
  using PartialFlow::PartialFlow;

  format::Nans nans() const {
    if (propagates_ || (tests_for_nan_ && !leaves_nan_)) return format::Nans::propagated;
    if (!compares_) return skips_ ? format::Nans::skipped : format::Nans::kept;
    return skips_ || replaces_ ? format::Nans::replaced : format::Nans::kept;
  }

  /// Whether a partial result decides something as a truth value, and only such values are stored.
  bool tests_truth() const {
    const auto stores_truth = [&](const Instruction *write) {
      return isa<StoreInst>(write) && is_zero_or_one(write->getOperand(0), 0);
    };
    const auto reads_as_truth = [&](const Value *partial) {
      return is_truth_test(*partial) || isa<BinaryOperator>(partial);
    };
    // `*bits &= 1` is no truth value, but `*all = 0` may be one.
    const bool is_bitwise = parameter_.role == format::Role::and_ || parameter_.role == format::Role::or_;
    const bool is_tested = any_of(make_pointee_range(decisions_), is_truth_test) ||
                           (is_bitwise ? any_of(make_pointee_range(partials_), is_truth_test) || partials_.empty()
                                       : any_of(partials_, reads_as_truth));
    return is_tested && all_of(writes_, stores_truth);
  }

private:
  static bool is_truth_test(const Value &value) {
    const auto *test = dyn_cast<ICmpInst>(&value);
    return test && test->isEquality() && PatternMatch::match(test->getOperand(1), PatternMatch::m_Zero());
  }

  bool is_zero_or_one(const Value *value, unsigned depth) const {
    const auto *step = dyn_cast<Instruction>(value);
    if (const auto *constant = dyn_cast<ConstantInt>(value)) return constant->getValue().ule(1);
    if (!step || isa<LoadInst>(step) || step->getType()->isIntegerTy(1) || depth > 8)
      return value->getType()->isIntegerTy(1) || is_partial(value);
    return (isa<PHINode, SelectInst, ZExtInst, TruncInst>(step) || step->isBitwiseLogicOp()) &&
           all_of(step->operand_values(), [&](const Value *part) { return is_zero_or_one(part, depth + 1); });
  }

  bool is_minimum() const {
    return is_contained({format::Role::min, format::Role::and_, format::Role::product}, parameter_.role);
  }
  bool is_extreme_by_mark() const {
    return parameter_.role == format::Role::min || parameter_.role == format::Role::max;
  }
  bool is_truth() const { return parameter_.type.kind == format::TypeKind::bool_ || parameter_.is_truth; }
  bool is_unsigned() const { return is_truth() || parameter_.type.kind == format::TypeKind::unsigned_; }

  /// Whether an integer operation orders the partial result as the reduction's own type does.
  bool has_right_sign(bool is_signed, const Value *partial) const {
    return is_signed == !is_unsigned() || (is_unsigned() && isa<ZExtInst>(partial));
  }

  /// The conversion must keep the value that a partial result starts with, which is the worst of its type.
  bool keeps_order(const CastInst &conversion) const {
    if (is_truth()) return true;
    if (isa<FPToSIInst, FPToUIInst, TruncInst>(conversion))
      return parameter_.type.is_integer() && conversion.getType()->getScalarSizeInBits() >= 8 * parameter_.type.size;
    return !isa<IntToPtrInst>(conversion);
  }

  bool updates(const Instruction &user) override {
    if (const auto *conversion = dyn_cast<CastInst>(&user)) {
      if (keeps_order(*conversion)) return true;
      refuse(user, "this conversion of " + name() + " loses its order; compare it in its own type");
      return false;
    }
    if (is_truth() && is_truth_test(user) && cast<CmpInst>(user).getPredicate() == CmpInst::ICMP_NE) return true;
    tests_for_nan_ |= is_nan_test(user);
    if (isa<CmpInst>(user) || (is_truth() && isa<BranchInst, SelectInst, BinaryOperator>(user) && !is_best_of(user)) ||
        is_class_test(user) || all_of(user.users(), [&](const User *test) { return difference_in(*test) == &user; })) {
      decisions_.insert(&user);
      return false;
    }
    if (is_best_of(user)) return true;
    const bool is_stored = any_of(user.users(), [&](const User *next) {
      return isa<CastInst>(next) || (isa<StoreInst>(next) && is_address(next->getOperand(1)));
    });
    refuse(user, is_stored ? wrong_update() : wrong_use());
    return false;
  }

  /// The subtraction in `x - m > 0`. That of integers would overflow on the value that a partial result starts with.
  static const User *difference_in(const Value &test) {
    using namespace PatternMatch;
    const auto *comparison = dyn_cast<FCmpInst>(&test);
    if (!comparison || !match(comparison->getOperand(1), m_AnyZeroFP())) return nullptr;
    Value *difference = comparison->getOperand(0);
    return match(difference, m_FSub(m_Value(), m_Value())) ? cast<User>(difference) : nullptr;
  }

  static bool is_class_test(const Value &value) {
    const auto *call = dyn_cast<IntrinsicInst>(&value);
    return call && call->getIntrinsicID() == Intrinsic::is_fpclass;
  }

  bool is_nan_test(const Value &value) {
    const auto *test = dyn_cast<FCmpInst>(&value);
    if (!test) return is_class_test(value);
    return is_contained({CmpInst::FCMP_UNO, CmpInst::FCMP_ORD}, test->getPredicate()) ||
           alike_.same(test->getOperand(0), test->getOperand(1));
  }

  bool is_best_of(const Instruction &step) {
    if (is_truth() && isa<BinaryOperator>(step))
      return step.getOpcode() == (is_minimum() ? Instruction::And : Instruction::Or) ||
             step.getOpcode() == (is_minimum() ? Instruction::Mul : Instruction::Add);
    if (const auto *call = dyn_cast<MinMaxIntrinsic>(&step))
      return ICmpInst::isLT(call->getPredicate()) == is_minimum() &&
             has_right_sign(call->isSigned(), call->getOperand(!is_partial(call->getOperand(0))));
    if (const auto *call = dyn_cast<IntrinsicInst>(&step);
        call && call->getIntrinsicID() == (is_minimum() ? Intrinsic::minimum : Intrinsic::maximum))
      return propagates_ = true;
    if (math_name(step) != (is_minimum() ? "fmin" : "fmax")) return false;
    (step.hasNoNaNs() || parameter_.type.kind != format::TypeKind::floating ? compares_ : skips_) = true;
    return true;
  }

  bool allows(AtomicRMWInst::BinOp operation) const override {
    using Op = AtomicRMWInst;
    return is_minimum() ? is_contained({is_unsigned() ? Op::UMin : Op::Min, Op::FMin}, operation)
                        : is_contained({is_unsigned() ? Op::UMax : Op::Max, Op::FMax}, operation);
  }

  // ---- What may depend on a comparison with the partial result ----

  void follow_decisions() {
    for (size_t next = 0; next < decisions_.size(); ++next) {
      const Instruction &step = *decisions_[next];
      if (step.isTerminator() && !isa<ReturnInst>(step)) {
        follow_branch(step);
      } else if (is_partial(&step) && !is_truth()) {
        continue;
      } else if (is_mask(step)) {
        is_masked_ = true;
      } else if (has_effect(step) || isa<ReturnInst>(step)) {
        refuse(step, wrong_use());
      } else if (!is_partial(&step)) {
        for (const User *user : step.users()) decisions_.insert(cast<Instruction>(user));
      }
    }
  }

  /// Fortran's `where (v > m) m = v` keeps its comparisons in an array, beyond which we do not follow them.
  bool is_mask(const Instruction &step) {
    const auto *store = dyn_cast<StoreInst>(&step);
    const auto *test = store ? dyn_cast<CmpInst>(without_conversions(store->getValueOperand())) : nullptr;
    if (!test || kernel_.language != format::Language::fortran) return false;
    SmallVector<const Value *> arrays;
    getUnderlyingObjects(store->getPointerOperand(), arrays);
    return all_of(arrays, [](const Value *array) { return isa<AllocaInst>(array) || isNoAliasCall(array); }) &&
           proves_better(*test, true, test->getOperand(is_partial(test->getOperand(0))));
  }

  /// Anything but a change to the reduction itself or to a local array.
  bool has_effect(const Instruction &step) const {
    if (step.isLifetimeStartOrEnd() || isa<LoadInst>(step) || (isa<IntrinsicInst>(step) && !isa<MemIntrinsic>(step)) ||
        !step.mayWriteToMemory() || !math_name(step).empty() ||
        (callee_of(step) && is_contained({"cabs", "cabsf"}, callee_of(step)->getName())))
      return false;
    if (!isa<StoreInst, MemIntrinsic, AtomicCmpXchgInst, AtomicRMWInst>(step)) return true;
    const Value *target = step.getOperand(isa<StoreInst>(step));
    return !is_address(target) && !isa<AllocaInst>(getUnderlyingObject(target, 0));
  }

  void follow_branch(const Instruction &branch) {
    Function &function = *const_cast<Function *>(branch.getFunction());
    const PostDominatorTree &tree = post_dominators_.try_emplace(&function, function).first->second;
    const BasicBlock *join = tree[branch.getParent()]->getIDom()->getBlock();
    SmallVector<const BasicBlock *> pending(successors(branch.getParent()));
    while (!pending.empty()) {
      const BasicBlock *block = pending.pop_back_val();
      if (!walked_.insert({block, join}).second) continue;
      for (const Instruction &step : *block)
        if (block == join ? isa<PHINode>(step) : has_effect(step)) decisions_.insert(&step);
      if (block != join) append_range(pending, successors(block));
    }
  }

  // ---- Why a value may replace the partial result ----

  bool is_same_candidate(const Value *compared, const Value *candidate, bool strict) {
    using namespace PatternMatch;
    compared = without_conversions(compared);
    candidate = without_conversions(candidate);
    const Value *inner = nullptr;
    // `if (i >= *count) *count = i + 1`, and `if (x > *m || -x > *m) *m = fabs(x)`.
    if (!strict && !is_minimum() && match(candidate, m_c_Add(m_Value(inner), m_One())) &&
        alike_.same(compared, without_conversions(inner)))
      return true;
    if (match(candidate, m_FAbs(m_Value(inner)))) {
      const Value *negated = compared;
      match(compared, m_FNeg(m_Value(negated)));
      if (alike_.same(without_conversions(negated), without_conversions(inner))) return true;
    }
    // A constant is converted as it is compiled.
    return (isa<Constant>(compared) && isa<Constant>(candidate) && compared->getType() != candidate->getType()) ||
           alike_.same(compared, candidate);
  }

  /// Whether a test's outcome shows that `candidate` is at least as good as the partial result.
  bool proves_better(const Value &condition, bool outcome, const Value *candidate) {
    if (is_truth() && is_partial(&condition)) return outcome == is_minimum();
    if (is_truth() && is_truth_test(condition) && is_partial(cast<User>(condition).getOperand(0)))
      return outcome != is_minimum();
    const auto *test = dyn_cast<CmpInst>(&condition);
    const CmpInst::Predicate taken = !test     ? CmpInst::BAD_ICMP_PREDICATE
                                     : outcome ? test->getPredicate()
                                               : test->getInversePredicate();
    if (is_class_test(condition)
            ? outcome
            : taken == CmpInst::FCMP_UNO ||
                  (taken == CmpInst::FCMP_UNE && alike_.same(test->getOperand(0), test->getOperand(1)))) {
      const Value *tested = cast<User>(condition).getOperand(0);
      if (is_partial(tested)) return leaves_nan_ = replaces_ = compares_ = true;
      return is_same_candidate(tested, candidate, true) && (propagates_ = true);
    }
    if (!test) return false;
    const User *sides = difference_in(*test) ? difference_in(*test) : test;
    // Either side may be partial too, as in MAX(*m, MAX(*m, x)).
    for (const bool swapped : {false, true}) {
      const Value *side = sides->getOperand(swapped), *partial = sides->getOperand(!swapped);
      const CmpInst::Predicate relation = swapped ? CmpInst::getSwappedPredicate(taken) : taken;
      const bool is_real = test->isFPPredicate();
      const StringRef word = CmpInst::getPredicateName(relation).drop_front();
      if (!is_partial(partial) || !word.starts_with(is_minimum() ? "l" : "g") ||
          !is_same_candidate(side, candidate, word.ends_with("t")) ||
          (!is_real && !has_right_sign(CmpInst::isSigned(relation), partial)))
        continue;
      replaces_ |= is_real && CmpInst::isUnordered(relation);
      return compares_ = true;
    }
    return false;
  }

  Conditions proofs_for(const Value *candidate) {
    return Conditions(
        [this, candidate](const Value &test, bool outcome) { return proves_better(test, outcome, candidate); });
  }

  static bool holds_at(const BasicBlock &start, const Conditions &proofs) {
    SetVector<const BasicBlock *> blocks;
    blocks.insert(&start);
    for (size_t next = 0; next < blocks.size(); ++next) {
      if (pred_empty(blocks[next])) return false;
      for (const BasicBlock *from : predecessors(blocks[next]))
        if (proofs.of_edge(*from, *blocks[next]) == 0) blocks.insert(from);
    }
    return true;
  }

  /// A flag: `*any = 1` for a maximum, or `*all = 0` for a minimum, where nothing else changes it.
  bool is_flag(const Value *candidate) {
    const auto *constant = dyn_cast<ConstantInt>(candidate);
    const auto *real = dyn_cast<ConstantFP>(candidate);
    if (constant && (is_truth() || constant->getBitWidth() == 1)) return constant->isZero() == is_minimum();
    if (!constant && !real) return false;
    const bool positive = constant ? !constant->isZero() && (is_unsigned() || !constant->isNegative())
                                   : !real->isZero() && !real->isNegative();
    return positive != is_minimum() && all_of(writes_, [&](const Instruction *write) {
             return isa<StoreInst>(write) && (write->getOperand(0) == candidate || is_partial(write->getOperand(0)));
           });
  }

  /// Tests against a constant, with an outcome on which storing `candidate` must not depend. A flag may be set if it is
  /// still low, for so is every partial result at first.
  Conditions levels_for(const Value *candidate) {
    return Conditions([this, candidate](const Value &condition, bool outcome) {
      const auto *test = dyn_cast<CmpInst>(&condition);
      if (!test || is_nan_test(*test)) return false;
      const bool swapped = isa<Constant>(test->getOperand(0));
      if (!is_partial(test->getOperand(swapped)) || !isa<Constant>(test->getOperand(!swapped))) return false;
      CmpInst::Predicate relation = outcome ? test->getPredicate() : test->getInversePredicate();
      if (swapped) relation = CmpInst::getSwappedPredicate(relation);
      const StringRef word = CmpInst::getPredicateName(relation);
      return !isa<Constant>(candidate) ||
             !(word.ends_with("ne") || word.drop_front().starts_with(is_minimum() ? "g" : "l"));
    });
  }

  /// An infinity that no value beats, or a NaN that marks bad data.
  bool is_extreme(const Value *candidate) {
    const auto *real = dyn_cast<ConstantFP>(candidate);
    if (real && real->isNaN()) return propagates_ = true;
    return real && real->isInfinity() && real->isNegative() == is_minimum();
  }

  /// `value` becomes the partial result in `block`. `is_chosen` tells whether the last step there proves a value.
  void check_choice(const Value *value, const Instruction &user, const BasicBlock &block,
                    function_ref<bool(const Value *)> is_chosen) {
    if (isa<UndefValue>(value)) return;
    if (!is_truth() && (isa<StoreInst>(user) || !is_partial(value)) && holds_at(block, levels_for(value)))
      return refuse(user, "an index sees only a part of " + name() +
                              ", which starts as the worst value of its type, so this update cannot depend on how "
                              "it compares with a constant; drop that test");
    if (is_partial(value) || is_extreme(value) || is_flag(value) || is_masked_ || is_chosen(value) ||
        holds_at(block, proofs_for(value)))
      return;
    const auto *step = dyn_cast<Instruction>(without_conversions(value));
    if (is_exchanged(step)) return;
    if (step && decisions_.contains(step) && isa<PHINode, SelectInst>(step))
      check_choices(*step);
    else if (!is_truth() || !is_update_of_truth(value))
      refuse(user, wrong_update());
  }

  /// C turns a number into a bool by comparing it with zero.
  bool is_update_of_truth(const Value *value) const {
    const auto *test = dyn_cast<CmpInst>(without_conversions(value));
    return test && is_contained({CmpInst::ICMP_NE, CmpInst::FCMP_UNE}, test->getPredicate()) &&
           is_partial(test->getOperand(0)) && isa<Constant>(test->getOperand(1));
  }

  static bool is_exchanged(const Instruction *step) {
    return step && (isa<AtomicCmpXchgInst>(step) || (isa<BitCastInst, ExtractValueInst>(step) &&
                                                     is_exchanged(dyn_cast<Instruction>(step->getOperand(0)))));
  }

  void check_choices(const Instruction &step) {
    if (!checked_.insert(&step).second) return;
    if (const auto *phi = dyn_cast<PHINode>(&step)) {
      for (const Use &incoming : phi->incoming_values()) {
        const BasicBlock &from = *phi->getIncomingBlock(incoming);
        check_choice(incoming, *from.getTerminator(), from,
                     [&](const Value *value) { return proofs_for(value).of_edge(from, *phi->getParent()) != 0; });
      }
    } else if (isa<SelectInst>(step)) {
      for (const bool chosen : {true, false})
        check_choice(step.getOperand(2 - chosen), step, *step.getParent(),
                     [&](const Value *value) { return proofs_for(value).of(*step.getOperand(0), chosen) != 0; });
    }
  }

  void check_updates() override {
    follow_decisions();
    for (const Value *value : partials_)
      if (const auto *step = dyn_cast<Instruction>(value)) check_choices(*step);
    for (const Instruction *write : writes_)
      if (isa<StoreInst>(write))
        check_choice(write->getOperand(0), *write, *write->getParent(), [](const Value *) { return false; });
      else
        refuse(*write, wrong_update());
  }

  std::string wrong_update() const override {
    if (parameter_.role == format::Role::sum) return name() + " is a sum of truth values, so an index can only set it";
    if (!is_extreme_by_mark())
      return name() + (is_minimum() ? " is true only if all its terms are, so an index can only clear it"
                                    : " is true if any of its terms is, so an index can only set it");
    return name() + (is_minimum() ? " is a minimum, so an index can only replace it by a smaller value, as in "
                                    "'if (x < m) m = x'"
                                  : " is a maximum, so an index can only replace it by a larger value, as in "
                                    "'if (x > m) m = x'");
  }
  std::string wrong_use() const override {
    if (!is_extreme_by_mark())
      return "an index sees only a part of " + name() + ", so nothing but its own update may depend on it";
    return "an index sees only the " + std::string(is_minimum() ? "minimum" : "maximum") + " of some indices in " +
           name() +
           ", so nothing but its own update may depend on it. To find its place, reduce the two together with " +
           (kernel_.language == format::Language::fortran ? "'reduce(procedure, identity: ...)'" : "OCL_REDUCE");
  }

  SetVector<const Instruction *> decisions_;
  std::map<const Function *, PostDominatorTree> post_dominators_;
  DenseSet<std::pair<const BasicBlock *, const BasicBlock *>> walked_;
  DenseSet<const Instruction *> checked_;
  Expressions alike_{true};
  // How the updates are written: `x > m`; fmax; `m > x ? m : x`; `x > m || isnan(x)`.
  bool compares_ = false, skips_ = false, replaces_ = false, propagates_ = false;
  bool tests_for_nan_ = false, leaves_nan_ = false; ///< `isnan(m)`, and whether a number then replaces it
  bool is_masked_ = false;
};

} // namespace

bool adopt_truth(Function &item, format::Kernel &kernel, unsigned position) {
  format::Parameter &parameter = kernel.parameters[position];
  if (!parameter.type.is_integer()) return false;
  parameter.is_truth = true;
  ExtremeFlow trial(item, kernel, position);
  return parameter.is_truth = trial.passes() && trial.tests_truth();
}

void check_extreme(Function &item, format::Kernel &kernel, unsigned position, Errors &errors) {
  format::Parameter &parameter = kernel.parameters[position];
  // `found = found || x > 0` is right only if partial results start as 0, and not as the lowest integer.
  if (adopt_truth(item, kernel, position)) return;
  ExtremeFlow flow(item, kernel, position);
  flow.check(errors);
  parameter.nans = flow.nans();
}

} // namespace oclcc::checks
