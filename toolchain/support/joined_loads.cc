#include "support/joined_loads.hpp"

#include "support/ir.hpp"

#include <llvm/Analysis/ValueTracking.h>

namespace oclcc {
namespace {

/// Whether the load may run at the start of `top` instead, where its address is.
bool can_move_up(LoadInst &load, const BasicBlock &top) {
  constexpr unsigned most_blocks = 8;
  const auto has_effect = [](const Instruction &step) {
    return step.mayHaveSideEffects() && !step.isLifetimeStartOrEnd();
  };
  BasicBlock *block = load.getParent();
  if (!load.isSimple() || any_of(make_range(block->begin(), load.getIterator()), has_effect)) return false;
  if (block == &top) return true;
  for (unsigned count = 0; block != &top; ++count)
    if (block = block->getSinglePredecessor(); !block || count == most_blocks || any_of(*block, has_effect))
      return false;
  return any_of(top, [&](const Instruction &step) {
    return isa<LoadInst>(step) && step.getOperand(0) == load.getPointerOperand() && step.getType() == load.getType();
  });
}

/// The load of `*(c ? p : q) += x` belongs with its store.
bool is_stored_through(const Value &address) {
  return any_of(address.uses(),
                [](const Use &use) { return isa<StoreInst>(use.getUser()) && use.getOperandNo() == 1; });
}

bool may_matter(const Value *address, function_ref<bool(const Value *)> matters) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(address, objects, nullptr, 0);
  return any_of(objects, matters);
}

/// Returns the new loads.
SmallVector<LoadInst *> part(LoadInst &load, PHINode &address) {
  BasicBlock *block = address.getParent();
  const SmallSetVector<BasicBlock *, 4> sources(address.block_begin(), address.block_end());
  if (sources.size() != address.getNumIncomingValues()) return {};
  for (BasicBlock *source : sources)
    if (!isa<BranchInst, SwitchInst>(source->getTerminator())) return {};
  for (BasicBlock *source : sources)
    if (!source->getSingleSuccessor()) SplitBlockPredecessors(block, {source}, ".load");
  PHINode *value = PHINode::Create(load.getType(), sources.size(), "", block->begin());
  SmallVector<LoadInst *> parts;
  for (const auto &[incoming, source] : zip(address.incoming_values(), address.blocks())) {
    IRBuilder<> builder(source->getTerminator());
    builder.SetCurrentDebugLocation(load.getDebugLoc());
    value->addIncoming(parts.emplace_back(builder.CreateAlignedLoad(load.getType(), incoming, load.getAlign())),
                       source);
  }
  replace(&load, value);
  return parts;
}

} // namespace

void part_joined_loads(Function &function, function_ref<bool(const Value *)> matters) {
  SmallVector<LoadInst *> loads = all_of_kind<LoadInst>(function);
  // A loop's addresses would go round for ever. The latest load goes first, since an earlier one may vouch for it.
  constexpr unsigned most_for_one_address = 16;
  MapVector<PHINode *, unsigned> parted;
  while (!loads.empty()) {
    LoadInst *load = loads.pop_back_val();
    auto *address = dyn_cast<PHINode>(load->getPointerOperand());
    if (!address || !can_move_up(*load, *address->getParent()) || is_stored_through(*address) ||
        !may_matter(address, matters) || ++parted[address] > most_for_one_address)
      continue;
    for (LoadInst *added : part(*load, *address))
      if (added->getPointerOperand() != address) loads.push_back(added);
  }
  for (bool is_changing = true; is_changing;) {
    is_changing = false;
    for (auto &[address, count] : parted)
      if (count != 0 && address->use_empty()) address->eraseFromParent(), count = 0, is_changing = true;
  }
}

} // namespace oclcc
