// A tile's code is for the usual case: inside the guards, and away from the edges. It tests for that before it has had
// any effect, and otherwise leaves the indices to the general code.
#include "tune/jam.hpp"
#include "tune/vectorize/addresses.hpp"
#include "tune/vectorize/lanes.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>

namespace oclcc::vectorize {
namespace {

using namespace PatternMatch;

constexpr const char *requirement = "oclkit.require";

/// The work in the blocks that `from` leads to, but for those that `other` leads to as well.
double work_after(const LoopInfo &loops, BasicBlock *from, BasicBlock *other, BasicBlock *stop = nullptr) {
  df_iterator_default_set<BasicBlock *> seen;
  if (stop) seen.insert(stop);
  if (other) for_each(depth_first_ext(other, seen), [](BasicBlock *) {});
  double work = 0;
  for (BasicBlock *block : depth_first_ext(from, seen))
    work += (block->size() - 1) * (1 + 12.0 * loops.getLoopDepth(block));
  return work;
}

/// Tests once, before the item has had any effect, that a comparison comes out one way in every round of every loop.
class EdgeTests {
public:
  EdgeTests(Function &item, unsigned indices)
      : loops_(item), evolution_(loops_.evolution()),
        indices_(make_pointer_range(make_range(item.arg_begin(), item.arg_begin() + indices))) {
    // What the tests protect must come after them. What the bounds are loaded from must come before.
    const DenseSet<const Value *> varying = tune::dependents_of(item, indices_);
    place_ = &*find_if(item.front(), [&](Instruction &step) {
      if (isa<AllocaInst>(step) || is_requirement(step)) return false;
      return step.isTerminator() || step.mayHaveSideEffects() ||
             (varying.contains(&step) && !isSafeToSpeculativelyExecute(&step));
    });
  }

  const LoopInfo &loops() const { return loops_.nest; }

  /// Both return false, and do nothing, unless the condition is about an index and can be tested so.
  bool require(Value *condition, bool outcome) { return emit(add(condition, outcome)); }
  bool require(CmpInst::Predicate predicate, Value *a, Value *b) { return emit(add(predicate, a, b)); }

private:
  struct Test {
    CmpInst::Predicate predicate;
    const SCEV *a, *b;
  };

  bool emit(bool possible) {
    for (const Test &test : std::exchange(tests_, {})) {
      if (!possible || !made_.emplace(test.predicate, test.a, test.b).second) continue;
      Value *a = loops_.emit_at(test.a, place_), *b = loops_.emit_at(test.b, place_);
      IRBuilder<> builder(place_);
      emit_requirement(builder, builder.CreateICmp(test.predicate, a, b));
    }
    return possible;
  }

  bool add(Value *condition, bool outcome) {
    Value *a = nullptr, *b = nullptr;
    if (outcome ? match(condition, m_LogicalAnd(m_Value(a), m_Value(b)))
                : match(condition, m_LogicalOr(m_Value(a), m_Value(b))))
      return add(a, outcome) && add(b, outcome);
    if (match(condition, m_Not(m_Value(a)))) return add(a, !outcome);
    const auto *test = dyn_cast<ICmpInst>(condition);
    return test &&
           add(outcome ? test->getPredicate() : test->getInversePredicate(), test->getOperand(0), test->getOperand(1));
  }

  bool add(CmpInst::Predicate predicate, Value *a, Value *b) {
    // LLVM joins two tests for a negative number into one.
    if (Value *p = nullptr, *q = nullptr;
        predicate == CmpInst::ICMP_SGT && match(b, m_AllOnes()) && match(a, m_Or(m_Value(p), m_Value(q))))
      return add(predicate, p, b) && add(predicate, q, b);
    if (predicate == CmpInst::ICMP_SGE && match(b, m_Zero()))
      return add(CmpInst::ICMP_SGT, a, Constant::getAllOnesValue(b->getType()));
    if (!a->getType()->isIntegerTy(32) && !a->getType()->isIntegerTy(64)) return false;
    const auto is_index = [&](const Value *part) { return is_contained(indices_, part); };
    const auto is_irregular = [](const Value *part) {
      const auto *step = dyn_cast<Instruction>(part);
      return step && (step->isIntDivRem() || step->getOpcode() == Instruction::And);
    };
    const auto has = [&](function_ref<bool(const Value *)> matches) {
      return is_computed_from(a, matches, false, 16) || is_computed_from(b, matches, false, 16);
    };
    return predicate != CmpInst::ICMP_EQ && has(is_index) && !has(is_irregular) &&
           add({predicate, evolution_.getSCEV(a), evolution_.getSCEV(b)});
  }

  bool add(Test test) {
    if (!isa<SCEVAddRecExpr>(test.a)) test = {CmpInst::getSwappedPredicate(test.predicate), test.b, test.a};
    if (!loops_.can_emit_at(test.b, place_) || evolution_.containsAddRecurrence(test.b)) return false;
    const auto *sequence = dyn_cast<SCEVAddRecExpr>(test.a);
    if (!sequence) {
      tests_.push_back(test);
      return !evolution_.containsAddRecurrence(test.a) && loops_.can_emit_at(test.a, place_);
    }
    const SCEV *first = sequence->getStart(), *step = sequence->getOperand(1);
    if (test.predicate == CmpInst::ICMP_NE || !sequence->isAffine() || !(step->isOne() || step->isAllOnesValue()) ||
        !loops_.is_counted(*sequence->getLoop()))
      return false;
    // Both ends speak for all rounds, if the numbers are too small to wrap around between them.
    const SCEV *repeats = evolution_.getBackedgeTakenCount(sequence->getLoop());
    const auto number = [&](const SCEV *like, std::int64_t value) {
      return evolution_.getConstant(like->getType(), value, true);
    };
    const SCEV *last =
        sequence->evaluateAtIteration(evolution_.getTruncateOrZeroExtend(repeats, step->getType()), evolution_);
    const std::int64_t large = tile_index_limit, least = CmpInst::isSigned(test.predicate) ? -large : 0;
    return repeats->getType()->getScalarSizeInBits() >= 32 &&
           add({CmpInst::ICMP_ULT, repeats, number(repeats, large)}) &&
           all_of(std::array{first, last}, [&](const SCEV *end) {
             return add({test.predicate, end, test.b}) && add({CmpInst::ICMP_SGE, end, number(end, least)}) &&
                    add({CmpInst::ICMP_SLT, end, number(end, large)});
           });
  }

  Loops loops_;
  ScalarEvolution &evolution_;
  SmallVector<Value *> indices_;
  Instruction *place_;
  SmallVector<Test> tests_;
  std::set<std::tuple<CmpInst::Predicate, const SCEV *, const SCEV *>> made_;
};

/// Of a clamped or wrapped index: the operand that it is away from the edges. Null if that is not clear.
Value *usual_operand(const Shapes &shapes, Value *a, Value *b) {
  if (shapes[a].is_uniform() != shapes[b].is_uniform()) return shapes[a].is_uniform() ? b : a;
  const auto comes_from = [](Value *value, Value *source) {
    return is_computed_from(value, [&](const Value *part) { return part == source; }, false);
  };
  return comes_from(a, b) ? b : comes_from(b, a) ? a : nullptr;
}

/// A cheap test that implies a comparison of an index with a bound in all lanes. Null for other conditions.
Value *holds_at_both_ends(Lanes &lanes, Value *condition) {
  const auto *test = dyn_cast<ICmpInst>(condition);
  if (!test || !test->isRelational()) return nullptr;
  const unsigned side = lanes.shapes[test->getOperand(0)].is_uniform();
  Value *index = test->getOperand(side), *bound = test->getOperand(1 - side);
  if (!is_counting(lanes.shapes[index]) || !lanes.shapes[bound].is_uniform()) return nullptr;
  const CmpInst::Predicate predicate = side == 0 ? test->getPredicate() : test->getSwappedPredicate();
  Value *first = lanes.held(index), *last = lanes.advance(first, lanes.getInt64(lanes.machine.width - 1), 1);
  Value *rises = lanes.CreateICmp(test->isSigned() ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT, first, last);
  Value *nearest = ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate) ? last : first;
  return lanes.CreateFreeze(lanes.CreateAnd(rises, lanes.CreateICmp(predicate, nearest, lanes.held(bound))));
}

} // namespace

void emit_requirement(IRBuilderBase &builder, Value *condition) {
  if (Value *a = nullptr, *b = nullptr; match(condition, m_LogicalAnd(m_Value(a), m_Value(b))))
    return emit_requirement(builder, a), emit_requirement(builder, b);
  // It may not return, which keeps it in its place.
  CallInst *call = call_named(builder, requirement, builder.getVoidTy(), condition);
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
}

bool is_requirement(const Instruction &instruction) {
  return callee_of(instruction) && callee_of(instruction)->getName() == requirement;
}

void widen_requirement(Lanes &lanes, CallInst &old) {
  Value *condition = old.getArgOperand(0);
  BasicBlock *met = lanes.new_block("met"), *unmet = lanes.new_block("unmet");
  if (Value *certain = holds_at_both_ends(lanes, condition)) {
    BasicBlock *unsure = lanes.new_block("unsure");
    lanes.CreateCondBr(certain, met, unsure, MDBuilder(lanes.getContext()).createLikelyBranchWeights());
    lanes.SetInsertPoint(unsure);
  }
  lanes.CreateCondBr(lanes.shapes[condition].is_uniform() ? lanes.CreateFreeze(lanes.held(condition))
                                                          : lanes.holds(lanes.vector(condition)),
                     met, unmet, MDBuilder(lanes.getContext()).createLikelyBranchWeights());
  IRBuilder<>(unmet).CreateRet(lanes.getFalse());
  lanes.SetInsertPoint(met);
}

void assume_guards(Function &item, unsigned indices) {
  const SmallVector<Value *> sources(make_pointer_range(make_range(item.arg_begin(), item.arg_begin() + indices)));
  for (BasicBlock *block = &item.front();;) {
    auto *branch = dyn_cast<BranchInst>(block->getTerminator());
    const LoopInfo loops{DominatorTree(item)};
    if (!branch || loops.getLoopFor(block) ||
        any_of(*block, [](Instruction &step) { return step.mayHaveSideEffects() && !is_requirement(step); }))
      return;
    if (branch->isUnconditional()) {
      block = branch->getSuccessor(0);
      continue;
    }
    const std::array ways{branch->getSuccessor(0), branch->getSuccessor(1)};
    const std::array work{work_after(loops, ways[0], ways[1]), work_after(loops, ways[1], ways[0])};
    const unsigned usual = work[1] > work[0];
    const DenseSet<const Value *> varying = tune::dependents_of(item, sources);
    const auto is_data = [&](const Value *part) { return isa<LoadInst>(part) && varying.contains(part); };
    if (work[usual] <= 3 * work[1 - usual] || 2 * work[usual] < work_after(loops, ways[usual], nullptr) ||
        is_computed_from(branch->getCondition(), is_data, false))
      return;
    IRBuilder<> builder(branch);
    emit_requirement(builder, usual == 0 ? branch->getCondition() : builder.CreateNot(branch->getCondition()));
    branch->setCondition(builder.getInt1(usual == 0));
    ConstantFoldTerminator(block);
    EliminateUnreachableBlocks(item);
    block = ways[usual];
  }
}

void assume_inside_edges(Function &item, unsigned indices) {
  {
    const Shapes shapes(item, {{item.getArg(0), {Shape::strided, 1}}});
    EdgeTests tests(item, indices);
    for (Instruction *choice : all_of_kind(item)) {
      auto *bound = dyn_cast<MinMaxIntrinsic>(choice);
      if ((!bound && !isa<SelectInst>(choice)) || shapes[choice].kind != Shape::likely) continue;
      Value *a = choice->getOperand(bound ? 0 : 1), *b = choice->getOperand(bound ? 1 : 2);
      Value *usual = usual_operand(shapes, a, b);
      if (usual &&
          (bound ? tests.require(CmpInst::getNonStrictPredicate(bound->getPredicate()), usual, usual == a ? b : a)
                 : tests.require(choice->getOperand(0), usual == a)))
        choice->replaceAllUsesWith(usual);
    }
    for (BranchInst *branch : all_of_kind<BranchInst>(item)) {
      const Loop *loop = tests.loops().getLoopFor(branch->getParent());
      if (branch->isUnconditional() || (loop && loop->isLoopExiting(branch->getParent()))) continue;
      // Within one round of the loop, one way must only skip what the other does.
      BasicBlock *header = loop ? loop->getHeader() : nullptr;
      const std::array ways{branch->getSuccessor(0), branch->getSuccessor(1)};
      const bool first_works = work_after(tests.loops(), ways[0], ways[1], header) > 0;
      if (first_works != (work_after(tests.loops(), ways[1], ways[0], header) > 0) &&
          tests.require(branch->getCondition(), first_works))
        branch->setCondition(ConstantInt::getBool(item.getContext(), first_works));
    }
  }
  run_function_passes(item, "simplifycfg,adce");
}

} // namespace oclcc::vectorize
