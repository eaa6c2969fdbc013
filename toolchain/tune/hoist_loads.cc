// A GPU's assembler moves no load above a branch, so a loop that counts under a condition would wait for each load in
// turn.
#include "tune/passes.hpp"

namespace oclcc::tune {
namespace {

/// Whether all that the instruction may change is the work-group's local memory.
bool leaves_buffers_alone(const Instruction &instruction) {
  if (!instruction.mayHaveSideEffects()) return true;
  const auto *update = dyn_cast<AtomicRMWInst>(&instruction);
  return update && getUnderlyingObject(update->getPointerOperand())->getType()->getPointerAddressSpace() == local_space;
}

/// Moves what computes an address before `place`, as far as it is plain arithmetic. Returns whether it is known there.
bool compute_before(Value *value, Instruction *place, const DominatorTree &tree) {
  if (tree.dominates(value, place)) return true;
  auto *step = cast<Instruction>(value);
  if (!isa<GetElementPtrInst, CastInst, BinaryOperator>(step) || !isSafeToSpeculativelyExecute(step) ||
      !all_of(step->operand_values(), [&](Value *operand) { return compute_before(operand, place, tree); }))
    return false;
  step->moveBefore(*place->getParent(), place->getIterator());
  return true;
}

void hoist_in(const Loop &loop, const DominatorTree &tree) {
  BasicBlock *latch = loop.getLoopLatch();
  if (!loop.isInnermost() || !latch || loop.getExitingBlock() != latch ||
      !all_of(loop.blocks(), [](const BasicBlock *block) { return all_of(*block, leaves_buffers_alone); }))
    return;
  Instruction *place = loop.getHeader()->getTerminator();
  for (BasicBlock *block : drop_begin(loop.blocks())) {
    if (!tree.dominates(block, latch)) continue;
    for (Instruction &instruction : make_early_inc_range(*block))
      if (auto *load = dyn_cast<LoadInst>(&instruction);
          load && getUnderlyingObject(load->getPointerOperand())->getType()->getPointerAddressSpace() == global_space &&
          compute_before(load->getPointerOperand(), place, tree))
        load->moveBefore(*place->getParent(), place->getIterator());
  }
}

} // namespace

void hoist_loads(Module &module) {
  for (Function &function : module) {
    if (!function.hasFnAttribute(root::barriers)) continue;
    const DominatorTree tree(function);
    const LoopInfo loops(tree);
    for (const Loop *loop : loops.getLoopsInPreorder()) hoist_in(*loop, tree);
  }
}

} // namespace oclcc::tune
