// A GPU's assembler moves no load above a branch, a division, which it makes of branches, or a store that it cannot
// tell apart. A loop with any of those would wait for each load in turn.
#include "tune/passes.hpp"

#include <llvm/Analysis/AliasAnalysis.h>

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
          load && is_from_buffer(*load) && compute_before(load->getPointerOperand(), place, tree))
        load->moveBefore(*place->getParent(), place->getIterator());
  }
}

bool holds_up_loads(const Instruction &step) {
  const auto *call = dyn_cast<IntrinsicInst>(&step);
  return isa<StoreInst>(step) || step.getOpcode() == Instruction::FDiv ||
         (call && call->getIntrinsicID() == Intrinsic::sqrt);
}

/// The one parameter or variable that an access is known to touch, which no other pointer reaches; or null.
const Value *object_of(const Instruction &access) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(getLoadStorePointerOperand(&access), objects, nullptr, 0);
  return objects.size() == 1 && isIdentifiedObject(objects[0]) ? objects[0] : nullptr;
}

/// Moves a load above `place`, and so above `stores`. If one of those turns out to have its address, it takes that
/// value.
bool hoist_above(LoadInst &load, Instruction *place, ArrayRef<StoreInst *> stores, const DominatorTree &tree) {
  constexpr unsigned most_rivals = 3;
  const std::uint64_t size = load.getDataLayout().getTypeStoreSize(load.getType());
  const Value *object = object_of(load);
  SmallVector<StoreInst *> rivals;
  for (StoreInst *store : stores) {
    const Value *written = object_of(*store);
    if (!object || !written) return false;
    if (written != object) continue;
    // Aligned values of one type are either the same or apart.
    if (store->getValueOperand()->getType() != load.getType() ||
        store->getPointerOperandType() != load.getPointerOperandType() ||
        std::min(store->getAlign(), load.getAlign()) < size)
      return false;
    rivals.push_back(store);
  }
  if (rivals.size() > most_rivals || !compute_before(load.getPointerOperand(), place, tree)) return false;
  IRBuilder<> builder(&load);
  const SmallVector<Use *> uses(make_pointer_range(load.uses()));
  Value *latest = &load;
  for (StoreInst *store : rivals)
    latest = builder.CreateSelect(builder.CreateICmpEQ(store->getPointerOperand(), load.getPointerOperand()),
                                  store->getValueOperand(), latest);
  for (Use *use : uses) use->set(latest);
  load.moveBefore(*place->getParent(), place->getIterator());
  return true;
}

void hoist_within(BasicBlock &block, const DominatorTree &tree) {
  // The registers that the loads take cost a GPU some of its threads.
  constexpr std::uint64_t most_bytes = 96, most_stores = 32;
  Instruction *place = nullptr;
  SmallVector<StoreInst *> stores;
  std::uint64_t bytes = 0;
  for (Instruction &step : make_early_inc_range(block)) {
    auto *load = dyn_cast<LoadInst>(&step);
    auto *store = dyn_cast<StoreInst>(&step);
    const auto *call = dyn_cast<CallInst>(&step);
    if (step.isAtomic() || step.isVolatile() || (call && call->mayHaveSideEffects()) || bytes >= most_bytes ||
        stores.size() >= most_stores) {
      place = nullptr;
      stores.clear();
      bytes = 0;
    } else if (holds_up_loads(step)) {
      if (!place) place = &step;
      if (store) stores.push_back(store);
    } else if (load && is_from_buffer(*load) && (!place || hoist_above(*load, place, stores, tree))) {
      bytes += block.getDataLayout().getTypeStoreSize(load->getType());
    }
  }
}

} // namespace

bool is_from_buffer(const LoadInst &load) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(load.getPointerOperand(), objects, nullptr, 0);
  return all_of(objects,
                [](const Value *object) { return object->getType()->getPointerAddressSpace() == global_space; });
}

void hoist_loads(Module &module) {
  for (Function &function : module) {
    if (function.isDeclaration()) continue;
    const DominatorTree tree(function);
    const LoopInfo loops(tree);
    for (const Loop *loop : loops.getLoopsInPreorder())
      if (function.hasFnAttribute(root::barriers))
        hoist_in(*loop, tree);
      else if (loop->isInnermost() && !function.hasFnAttribute(root::group))
        for (BasicBlock *block : loop->blocks()) hoist_within(*block, tree);
  }
}

} // namespace oclcc::tune
