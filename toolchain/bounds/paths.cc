// The conditions under which a work-item comes to a block. Every loop is taken to end.
#include "bounds/describer.hpp"

#include "support/ir.hpp"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>

namespace oclcc::bounds {

/// A formula knows a loop's values by the round, which means nothing after the loop.
bool Describer::is_visible(const Value *value, const BasicBlock *user) const {
  const auto *instruction = dyn_cast<Instruction>(value);
  const Loop *loop = instruction ? loops_.getLoopFor(instruction->getParent()) : nullptr;
  return !loop || loop->contains(user);
}

/// Finds the condition for getting to a block. Those of its dominators must be known.
void Describer::find_reached(BasicBlock &block) {
  if (block.isEntryBlock()) {
    reached_[&block] = Formulas::yes;
    return;
  }
  const Loop *entered = loops_.isLoopHeader(&block) ? loops_.getLoopFor(&block) : nullptr;
  const Loop *region = entered ? entered->getParentLoop() : loops_.getLoopFor(&block);
  BasicBlock *start = dominators_[&block]->getIDom()->getBlock();
  while (loops_.getLoopFor(start) != region)
    start = dominators_[loops_.getLoopFor(start)->getHeader()]->getIDom()->getBlock();
  Formula reached = reached_[start];
  if (Paths paths; f_.may_be_certain(reached)) reached = f_.both(reached, leads(start, block, region, paths));
  if (entered && f_.may_be_certain(reached)) reached = f_.both(reached, round_of(*entered).second);
  reached_[&block] = reached;
}

/// Whether a work-item gets from the start of one block to the other within one round of `region`.
Formula Describer::leads(BasicBlock *from, BasicBlock &to, const Loop *region, Paths &paths) {
  if (from == &to) return Formulas::yes;
  if (order_.lookup(from) > order_.lookup(&to)) return Formulas::no;
  if (const auto known = paths.find(from); known != paths.end()) return known->second;
  const Step step(*this);
  if (step.is_too_much()) return Formulas::unknown;
  const auto onwards = [&](BasicBlock *next) {
    const bool ends_round = region && (next == region->getHeader() || !region->contains(next));
    return ends_round ? Formulas::no : leads(next, to, region, paths);
  };
  Formula result = Formulas::no;
  const Loop *inner = loops_.getLoopFor(from);
  if (inner == region) {
    result = branches(*from, onwards);
  } else {
    // We do not know by which exit an inner loop is left.
    SmallVector<BasicBlock *> exits;
    work_ += inner->getNumBlocks();
    inner->getUniqueExitBlocks(exits);
    for (BasicBlock *exit : exits)
      result = exit == exits.front() ? onwards(exit) : f_.select(Formulas::unknown, result, onwards(exit));
  }
  if (inner == region ? stopping_blocks_.contains(from) : stopping_loops_.contains(inner))
    result = f_.both(Formulas::unknown, result);
  return paths[from] = result;
}

/// The `outcome` of whichever successor a block goes to.
Formula Describer::branches(BasicBlock &from, function_ref<Formula(BasicBlock *)> outcome) {
  Instruction *last = from.getTerminator();
  if (last->getNumSuccessors() == 0) return Formulas::no;
  if (!isa<BranchInst, SwitchInst>(last)) return Formulas::unknown;
  Formula result = outcome(last->getSuccessor(0));
  if (auto *choice = dyn_cast<SwitchInst>(last)) {
    for (const auto &one : choice->cases()) {
      if (Step(*this).is_too_much()) return Formulas::unknown;
      const Formula matches =
          compare(CmpInst::ICMP_EQ, number(choice->getCondition(), &from), number(one.getCaseValue(), &from));
      result = f_.select(matches, outcome(one.getCaseSuccessor()), result);
    }
  } else if (last->getNumSuccessors() == 2) {
    const Formula other = outcome(last->getSuccessor(1));
    if (other == result) return result;
    const Formula condition = number(cast<BranchInst>(last)->getCondition(), &from);
    // If the data fails an `assert`, the launch is an error anyway.
    const auto faults = [&](unsigned arm) {
      const Instruction *before_end = last->getSuccessor(arm)->getTerminator()->getPrevNode();
      const Function *callee = before_end ? callee_of(*before_end) : nullptr;
      return callee && is_contained({"__assert_fail", "abort"}, callee->getName());
    };
    if (condition == Formulas::unknown && faults(0) != faults(1) && (faults(0) ? result : other) == Formulas::no)
      return faults(0) ? other : result;
    result = f_.select(condition, result, other);
  }
  return result;
}

/// Whether a work-item that is in `block`, which is no loop's header, has come there from `predecessor`.
Formula Describer::comes_from(BasicBlock &predecessor, BasicBlock &block) {
  if (!order_.contains(&predecessor)) return Formulas::no;
  const Loop *region = loops_.getLoopFor(&block);
  BasicBlock *start = dominators_[&block]->getIDom()->getBlock();
  if (loops_.getLoopFor(&predecessor) != region || loops_.getLoopFor(start) != region) return Formulas::unknown;
  Paths paths;
  const Formula arrives = leads(start, predecessor, region, paths);
  return f_.both(
      arrives, branches(predecessor, [&](BasicBlock *next) { return next == &block ? Formulas::yes : Formulas::no; }));
}

Formula Describer::last_round(const Loop &loop) {
  const SCEV *count = evolution_.getBackedgeTakenCount(&loop);
  const Formula last = number(count, loop.getHeader());
  return last == Formulas::unknown ? round_at_limit(loop)
                                   : f_.zero_extend(last, count->getType()->getIntegerBitWidth());
}

/// ScalarEvolution cannot count `for (size_t k = i; k < n; k += stride)`, which might wrap around and go on, and it
/// counts a pointer's rounds from its address. Such a loop gets at least as far as its limit, if it can hold that.
Formula Describer::round_at_limit(const Loop &loop) {
  BasicBlock *header = loop.getHeader();
  const auto *branch = loop.getExitingBlock() == header ? dyn_cast<BranchInst>(header->getTerminator()) : nullptr;
  const auto *test = branch ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
  if (!test || test->isEquality()) return Formulas::unknown;
  CmpInst::Predicate stays =
      loop.contains(branch->getSuccessor(0)) ? test->getPredicate() : test->getInversePredicate();
  const SCEV *moving = evolution_.getSCEV(test->getOperand(0)), *limit = evolution_.getSCEV(test->getOperand(1));
  if (evolution_.isLoopInvariant(moving, &loop)) {
    std::swap(moving, limit);
    stays = CmpInst::getSwappedPredicate(stays);
  }
  bool is_signed = CmpInst::isSigned(stays) && !isa<SCEVZeroExtendExpr>(moving);
  if (moving->getType()->isPointerTy()) {
    if (evolution_.getPointerBase(moving) != evolution_.getPointerBase(limit)) return Formulas::unknown;
    moving = evolution_.removePointerBase(moving);
    limit = evolution_.removePointerBase(limit);
    is_signed = true;
  }
  if (isa<SCEVZeroExtendExpr, SCEVSignExtendExpr>(moving)) moving = moving->operands()[0];
  const auto *series = dyn_cast<SCEVAddRecExpr>(moving);
  if (!series || series->getLoop() != &loop || !series->isAffine() || !evolution_.isLoopInvariant(limit, &loop))
    return Formulas::unknown;
  Formula low = number(series->getStart(), header), high = number(limit, header);
  Formula step = number(series->getOperand(1), header);
  const unsigned bits = series->getType()->getIntegerBitWidth();
  if (bits == 1 || is_contained({low, high, step}, Formulas::unknown)) return Formulas::unknown;
  if (ICmpInst::isGT(stays) || ICmpInst::isGE(stays)) {
    std::swap(low, high);
    step = f_.binary(Op::subtract, 64, Formulas::no, step);
  }
  Formula fits = f_.less(Formulas::no, step);
  for (const auto &[lower, upper] :
       {std::pair(f_.constant(is_signed ? minIntN(bits) : 0), low), {low, high}, {high, f_.constant(maxIntN(bits))}})
    fits = f_.both(fits, f_.negate(f_.less(upper, lower)));
  const Formula rounding = f_.binary(Op::add, 64, step, f_.constant(CmpInst::isStrictPredicate(stays) ? -1 : 0));
  const Formula distance = f_.binary(Op::add, 64, f_.binary(Op::subtract, 64, high, low), rounding);
  return f_.select(fits, f_.binary(Op::divide, 64, distance, step), Formulas::no);
}

std::pair<Formula, Formula> Describer::round_of(const Loop &loop) {
  if (const auto known = rounds_.find(&loop); known != rounds_.end()) return known->second;
  // To count a loop, ScalarEvolution goes through the conditions of all the loops before it.
  constexpr unsigned max_counted_loops = 128;
  const bool counts = !stopping_loops_.contains(&loop) && rounds_.size() < max_counted_loops;
  const Formula last = counts && !Step(*this).is_too_much() ? last_round(loop) : Formulas::unknown;
  // Of a loop that is not counted, only the first round is certain.
  if (last == Formulas::unknown) return rounds_[&loop] = {Formulas::no, Formulas::yes};
  const Formula round = f_.make({Op::counter, 64, last, 0, 0, order_.lookup(loop.getHeader())});
  return rounds_[&loop] = {round, f_.negate(f_.less(last, round))};
}

/// What a phi in a loop's header starts with, if we describe only the loop's first round; else null.
Value *Describer::first_value(PHINode &phi) {
  const Loop &loop = *loops_.getLoopFor(phi.getParent());
  BasicBlock *before = loop.getLoopPredecessor();
  return before && round_of(loop).first == Formulas::no ? phi.getIncomingValueForBlock(before) : nullptr;
}

} // namespace oclcc::bounds
