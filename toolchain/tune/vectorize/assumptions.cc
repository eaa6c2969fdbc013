// A tile's code is for the usual case: inside the guards, and away from the edges. It tests for that before it has had
// any effect, and otherwise leaves the indices to the general code.
#include "tune/jam.hpp"
#include "tune/vectorize/lanes.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>

namespace oclcc::vectorize {
namespace {

using namespace PatternMatch;

constexpr const char *requirement = "oclkit.require";

/// The work in the blocks that `from` leads to, but for those that `other` leads to as well.
double work_after(const LoopInfo &loops, BasicBlock *from, BasicBlock *other) {
  df_iterator_default_set<BasicBlock *> seen;
  if (other) for_each(depth_first_ext(other, seen), [](BasicBlock *) {});
  double work = 0;
  for (BasicBlock *block : depth_first_ext(from, seen)) work += (block->size() - 1) * (1 + 12.0 * loops.getLoopDepth(block));
  return work;
}

/// Whether a value is arithmetic on the parameters alone, which can be repeated anywhere.
bool is_pure_arithmetic(Value *value) {
  return !is_computed_from(
      value,
      [](const Value *part) {
        const auto *step = dyn_cast<Instruction>(part);
        return step && (isa<PHINode>(step) || step->mayReadOrWriteMemory() || !isSafeToSpeculativelyExecute(step));
      },
      false);
}

Value *repeat(IRBuilderBase &builder, Value *value, DenseMap<Value *, Value *> &copies) {
  auto *old = dyn_cast<Instruction>(value);
  if (!old) return value;
  if (Value *known = copies.lookup(old)) return known;
  Instruction *copy = old->clone();
  for (Use &operand : copy->operands()) operand = repeat(builder, operand, copies);
  return copies[old] = builder.Insert(copy);
}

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

void assume_inside_edges(Function &item) {
  const Shapes shapes(item, {{item.getArg(0), {Shape::strided, 1}}});
  IRBuilder<> builder(&*item.front().getFirstNonPHIOrDbgOrAlloca());
  SmallVector<std::pair<Instruction *, WeakTrackingVH>> changes;
  DenseMap<Value *, Value *> copies;
  for (Instruction *choice : all_of_kind(item)) {
    auto *bound = dyn_cast<MinMaxIntrinsic>(choice);
    if ((!bound && !isa<SelectInst>(choice)) || shapes[choice].kind != Shape::likely || !is_pure_arithmetic(choice))
      continue;
    Value *a = choice->getOperand(bound ? 0 : 1), *usual = usual_operand(shapes, a, choice->getOperand(bound ? 1 : 2));
    if (!usual) continue;
    Value *first = repeat(builder, choice->getOperand(0), copies);
    Value *takes_first = bound ? builder.CreateICmp(bound->getPredicate(), first, repeat(builder, bound->getRHS(), copies)) : first;
    emit_requirement(builder, usual == a ? takes_first : builder.CreateNot(takes_first));
    Value *result = repeat(builder, usual, copies);
    copies[choice] = result;
    changes.emplace_back(choice, usual);
  }
  for (const auto &[choice, usual] : changes) replace(choice, usual);
}

} // namespace oclcc::vectorize
