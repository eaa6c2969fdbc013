// What LLVM's scalar evolution knows of addresses, and its passes on GPU code do not.
#include "tune/tile/evolution.hpp"
#include "tune/tile/steps.hpp"

namespace oclcc::tile {

void raise_alignments(Function &function) {
  if (function.isDeclaration()) return;
  Evolution evolution(function);
  ScalarEvolution &scalars = evolution.scalars;
  for (Instruction &access : instructions(function)) {
    Value *pointer = getLoadStorePointerOperand(&access);
    const SCEV *address = pointer ? scalars.getSCEV(pointer) : nullptr;
    const auto *base = address ? dyn_cast<SCEVUnknown>(scalars.getPointerBase(address)) : nullptr;
    if (!base) continue;
    const unsigned zeros = std::min(scalars.getMinTrailingZeros(scalars.removePointerBase(address)), 4U);
    const Align known = std::min(base->getValue()->stripPointerCasts()->getPointerAlignment(function.getDataLayout()), Align(1U << zeros));
    const Align align = std::max(known, getLoadStoreAlignment(&access));
    isa<LoadInst>(access) ? cast<LoadInst>(access).setAlignment(align) : cast<StoreInst>(access).setAlignment(align);
  }
}

void merge_loads(Function &function) {
  Evolution evolution(function);
  DenseMap<std::pair<const SCEV *, Type *>, SmallVector<LoadInst *, 1>> made;
  SmallVector<std::pair<LoadInst *, LoadInst *>> repeats;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
    for (LoadInst *load : map_range(*block, [](Instruction &step) { return dyn_cast<LoadInst>(&step); })) {
      const auto *buffer = load ? dyn_cast<Argument>(getUnderlyingObject(load->getPointerOperand(), 0)) : nullptr;
      if (!buffer || !buffer->onlyReadsMemory()) continue;
      auto &earlier = made[{evolution.scalars.getSCEV(load->getPointerOperand()), load->getType()}];
      const auto *first = find_if(earlier, [&](const LoadInst *other) {
        return evolution.dominators.dominates(other, load) &&
               evolution.loops.getLoopFor(other->getParent()) == evolution.loops.getLoopFor(block);
      });
      if (first == earlier.end())
        earlier.push_back(load);
      else
        repeats.emplace_back(load, *first);
    }
  for (const auto &[load, first] : repeats) {
    first->dropUnknownNonDebugMetadata();
    replace(load, first);
  }
}

} // namespace oclcc::tile
