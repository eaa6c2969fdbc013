// In `x[k][j] = f(x[k - 1][j])`, each round would wait for the last one's store to reach memory and come back. LLVM
// keeps such a value in a register only if the stride is one element.
#include "tune/evolution.hpp"
#include "tune/passes.hpp"

#include <llvm/Transforms/Utils/LoopUtils.h>

namespace oclcc::tune {
namespace {

/// The one store by which a loop can change a `restrict` parameter's memory, if every round makes it.
StoreInst *only_store(const Loop &loop, const Argument &buffer, const DominatorTree &dominators) {
  StoreInst *found = nullptr;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &step : *block) {
      if (!step.mayWriteToMemory() || !math_name(step).empty()) continue;
      auto *store = dyn_cast<StoreInst>(&step);
      const Value *object = store && store->isSimple() ? getUnderlyingObject(store->getPointerOperand(), 0) : nullptr;
      if (!isa_and_present<Argument, AllocaInst>(object) || (object == &buffer && std::exchange(found, store)))
        return nullptr;
    }
  return found && dominators.dominates(found->getParent(), loop.getLoopLatch()) ? found : nullptr;
}

void forward(LoadInst &load, const Loop &loop, Evolution &evolution) {
  ScalarEvolution &scalars = evolution.scalars;
  const auto *buffer = dyn_cast<Argument>(getUnderlyingObject(load.getPointerOperand(), 0));
  StoreInst *store =
      buffer && buffer->hasNoAliasAttr() && load.isSimple() ? only_store(loop, *buffer, evolution.dominators) : nullptr;
  if (!store || store->getValueOperand()->getType() != load.getType() || !evolution.dominators.dominates(&load, store))
    return;
  const auto *read = dyn_cast<SCEVAddRecExpr>(evolution.offset_in_object(load.getPointerOperand()));
  if (!read || read->getLoop() != &loop ||
      read->getPostIncExpr(scalars) != evolution.offset_in_object(store->getPointerOperand()) ||
      scalars.getPointerBase(scalars.getSCEV(load.getPointerOperand())) !=
          scalars.getPointerBase(scalars.getSCEV(store->getPointerOperand())))
    return;
  auto *base = dyn_cast<SCEVUnknown>(scalars.getPointerBase(scalars.getSCEV(load.getPointerOperand())));
  Instruction *start = loop.getLoopPreheader()->getTerminator();
  SCEVExpander expander = make_expander(scalars);
  if (!base || base->getValue()->stripPointerCasts() != buffer ||
      !evolution.dominators.dominates(base->getValue(), start) || !expander.isSafeToExpandAt(read->getStart(), start))
    return;
  IRBuilder<> builder(start);
  // A struct's pointer may lead into the middle of its buffer.
  Value *offset =
      builder.CreateSExt(expander.expandCodeFor(read->getStart(), read->getType(), start), builder.getInt64Ty());
  Value *first =
      builder.CreateAlignedLoad(load.getType(), builder.CreatePtrAdd(base->getValue(), offset), load.getAlign());
  PHINode *value = IRBuilder<>(loop.getHeader(), loop.getHeader()->begin()).CreatePHI(load.getType(), 2);
  value->addIncoming(first, start->getParent());
  value->addIncoming(store->getValueOperand(), loop.getLoopLatch());
  scalars.forgetValue(&load);
  replace(&load, value);
}

} // namespace

void forward_stores(Function &function) {
  if (!has_loops(function)) return;
  Evolution evolution(function);
  for (Loop *loop : evolution.loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || !loop->getLoopLatch() || loop->getExitingBlock() != loop->getLoopLatch() ||
        none_of(loop->blocks(), [](BasicBlock *block) { return any_of(*block, IsaPred<StoreInst>); }))
      continue;
    if (!loop->getLoopPreheader() &&
        !InsertPreheaderForLoop(loop, &evolution.dominators, &evolution.loops, nullptr, false))
      continue;
    for (BasicBlock *block : loop->blocks())
      for (Instruction &step : make_early_inc_range(*block))
        if (auto *load = dyn_cast<LoadInst>(&step)) forward(*load, *loop, evolution);
  }
}

} // namespace oclcc::tune
