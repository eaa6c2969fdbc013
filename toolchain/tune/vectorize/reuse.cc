// A loop that sums exp(x[j]) is often followed by one that stores exp(x[j]) / sum in y[j]. The first can leave each
// result in y[j], which nothing reads before the second overwrites it.
#include "tune/vectorize/addresses.hpp"
#include "tune/vectorize/lanes.hpp"

namespace oclcc::vectorize {
namespace {

/// The loop that runs right after another, and only then.
Loop *next_loop(const LoopInfo &nest, const Loop &loop) {
  for (BasicBlock *block = loop.getExitBlock(); block && block->getSinglePredecessor();) {
    if (any_of(*block,
               [](const Instruction &step) { return step.mayReadOrWriteMemory() || step.mayHaveSideEffects(); }))
      break;
    block = block->getSingleSuccessor();
    if (block && nest.isLoopHeader(block))
      return nest.getLoopFor(block)->contains(&loop) ? nullptr : nest.getLoopFor(block);
  }
  return nullptr;
}

class LoopPair {
public:
  LoopPair(Loops &loops, Loop &first, Loop &second) : loops_(loops), first_(first), second_(second) {}

  bool reuse() {
    const auto earlier = plain_accesses(first_), later = plain_accesses(second_);
    ScalarEvolution &evolution = loops_.evolution();
    if (!earlier || !later || !loops_.is_counted(first_) || !loops_.is_counted(second_) ||
        evolution.getBackedgeTakenCount(&first_) != evolution.getBackedgeTakenCount(&second_))
      return false;
    accesses_ = *earlier;
    append_range(accesses_, *later);
    for (CallInst *repeat : costly_calls(second_))
      for (CallInst *call : costly_calls(first_))
        if (are_equal(call, repeat, 0))
          for (Instruction *store : *later)
            if (isa<StoreInst>(store) && keep_in(*cast<StoreInst>(store), *call, *repeat)) return true;
    return false;
  }

private:
  bool is_in_every_round(const Loop &loop, const Instruction &step) const {
    return loops_.dominators.dominates(step.getParent(), loop.getLoopLatch());
  }

  SmallVector<CallInst *> costly_calls(const Loop &loop) const {
    SmallVector<CallInst *> calls;
    for (BasicBlock *block : loop.blocks())
      for (Instruction &step : *block)
        if (auto *call = dyn_cast<CallInst>(&step);
            call && call->getType()->isFloatingPointTy() && !has_vector_form(*call) && is_in_every_round(loop, *call))
          calls.push_back(call);
    return calls;
  }

  /// Whether two values are the same in the same round of their loops.
  bool are_equal(Value *a, Value *b, unsigned depth) {
    if (first_.isLoopInvariant(a) || second_.isLoopInvariant(b)) return a == b && first_.isLoopInvariant(a);
    if (const SCEVAddRecExpr *p = loops_.induction(first_, a), *q = loops_.induction(second_, b); p && q)
      return p->operands() == q->operands();
    auto *p = cast<Instruction>(a), *q = cast<Instruction>(b);
    if (depth > 8 || isa<PHINode, FreezeInst>(p) || !p->isSameOperationAs(q)) return false;
    if (isa<LoadInst>(p) && any_of(accesses_, [&](Instruction *other) {
          return isa<StoreInst>(other) && !Address(*p).is_in_other_array(Address(*other));
        }))
      return false;
    return all_of(zip(p->operand_values(), q->operand_values()),
                  [&](const auto &both) { return are_equal(std::get<0>(both), std::get<1>(both), depth + 1); });
  }

  bool keep_in(StoreInst &store, CallInst &call, CallInst &repeat) {
    const SCEVAddRecExpr *row = loops_.induction(second_, store.getPointerOperand());
    Instruction *before = first_.getLoopPreheader()->getTerminator();
    const auto is_apart = [&](Instruction *other) {
      return other == &store || Address(store).is_in_other_array(Address(*other));
    };
    if (!row || store.getValueOperand()->getType() != call.getType() || !is_in_every_round(second_, store) ||
        !loops_.dominators.dominates(&repeat, &store) || !loops_.keeps_rounds_apart(second_, store, store) ||
        !all_of(accesses_, is_apart) || !loops_.can_emit_at(row->getStart(), before))
      return false;
    const SCEV *earlier =
        loops_.evolution().getAddRecExpr(row->getStart(), row->getOperand(1), &first_, SCEV::FlagAnyWrap);
    Instruction *after = call.getNextNode();
    IRBuilder<>(after).CreateAlignedStore(&call, loops_.emit_at(earlier, after), store.getAlign());
    Value *place = loops_.emit_at(row, &repeat);
    store.setOperand(1, place);
    replace(&repeat, IRBuilder<>(&repeat).CreateAlignedLoad(call.getType(), place, store.getAlign()));
    return true;
  }

  Loops &loops_;
  Loop &first_, &second_;
  SmallVector<Instruction *> accesses_;
};

} // namespace

unsigned reuse_calls(Function &item) {
  unsigned count = 0;
  {
    Loops loops(item);
    for (Loop *loop : loops.nest.getLoopsInPreorder())
      if (Loop *next = next_loop(loops.nest, *loop); next && loop->isInnermost() && next->isInnermost())
        count += LoopPair(loops, *loop, *next).reuse();
  }
  if (count != 0) run_function_passes(item, "adce");
  return count;
}

} // namespace oclcc::vectorize
