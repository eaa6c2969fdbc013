// A barrier inside `if (i < n)` or `if (sum > 0)` would be missed by the work-items that go the other way. This rewires
// a function so that all come by, each remembering where it was bound for.
#include "tune/schedule.hpp"
#include "tune/tile/shared_loop.hpp"

#include <llvm/Transforms/Utils/SSAUpdater.h>

namespace oclcc::tile {

SmallVector<Value *> visit_in_turn(Function &function, ArrayRef<BasicBlock *> stops) {
  const Schedule schedule(function);
  // A stop is the last block of its stretch.
  DenseMap<const BasicBlock *, unsigned> stretches;
  SmallVector<BasicBlock *> ends;
  for (BasicBlock *block : schedule.blocks()) {
    stretches[block] = ends.size();
    if (is_contained(stops, block)) ends.push_back(block);
  }
  const SmallVector<BasicBlock *> onwards =
      map_to_vector(ends, [](BasicBlock *stop) { return stop->getSingleSuccessor(); });
  for (PHINode *phi : all_of_kind<PHINode>(function)) DemotePHIToStack(phi);
  IRBuilder<> builder(function.getEntryBlock().getTerminator());
  AllocaInst *next = allocate(builder, builder.getInt32Ty(), "next");
  const auto name_of = [&](const BasicBlock *block) { return builder.getInt32(schedule.position(block)); };

  DenseMap<const BasicBlock *, Value *> arrived;
  SmallVector<SwitchInst *> dispatches;
  for (const auto &[stretch, stop] : enumerate(ends)) {
    builder.SetInsertPoint(&stop->front());
    Value *bound_for = builder.CreateLoad(builder.getInt32Ty(), next);
    arrived[stop] = builder.CreateICmpEQ(bound_for, name_of(stop));
    bound_for = builder.CreateSelect(arrived[stop], name_of(onwards[stretch]), bound_for);
    builder.CreateStore(bound_for, next);
    stop->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(stop);
    dispatches.push_back(
        builder.CreateSwitch(bound_for, stretch + 1 < ends.size() ? ends[stretch + 1] : schedule.blocks().back()));
  }
  const auto resume_at = [&](BasicBlock *block) {
    if (is_contained(ends, block)) return;
    SwitchInst *dispatch = dispatches[stretches[block] - 1];
    if (dispatch->findCaseValue(name_of(block)) == dispatch->case_default()) dispatch->addCase(name_of(block), block);
  };
  for_each(onwards, resume_at);

  for (BasicBlock *from : schedule.blocks())
    for (BasicBlock *to : SetVector<BasicBlock *>(succ_begin(from), succ_end(from))) {
      if (is_contained(ends, from) || (stretches[to] == stretches[from] && !is_contained(ends, to))) continue;
      builder.SetInsertPoint(BasicBlock::Create(function.getContext(), "wait", &function));
      builder.CreateStore(name_of(to), next);
      builder.CreateBr(ends[stretches[from]]);
      from->getTerminator()->replaceSuccessorWith(to, builder.GetInsertBlock());
      resume_at(to);
    }
  return map_to_vector(stops, [&](const BasicBlock *stop) { return arrived[stop]; });
}

void restore_dominance(Function &function) {
  const DominatorTree dominators(function);
  // An address is computed again where it is needed: one that may also be undefined would lose its address space.
  for (SmallVector<Instruction *> open = all_of_kind(function); !open.empty();) {
    Instruction *user = open.pop_back_val();
    for (Use &use : user->operands())
      if (isa<GetElementPtrInst, AddrSpaceCastInst>(use) && !isa<PHINode>(user) &&
          !dominators.dominates(use.get(), use))
        use = open.emplace_back(IRBuilder<>(user).Insert(cast<Instruction>(use)->clone()));
  }
  for (Instruction *value : all_of_kind(function)) {
    SmallVector<Use *> strays;
    for (Use &use : value->uses())
      if (!dominators.dominates(value, use)) strays.push_back(&use);
    if (strays.empty()) continue;
    SSAUpdater updater;
    updater.Initialize(value->getType(), value->getName());
    updater.AddAvailableValue(value->getParent(), value);
    for (Use *use : strays) updater.RewriteUse(*use);
  }
}

} // namespace oclcc::tile
