// A GPU moves a value that may be misaligned byte by byte. Most such addresses turn out to be aligned, as the rows of a
// pitched array are, so each access tests its address first.
#include "tune/passes.hpp"

namespace oclcc::tune {

void try_aligned_accesses(Module &module) {
  // From the end, so that splitting a block moves each instruction once.
  const SmallVector<Instruction *> all = all_of_kind(module);
  for (Instruction *access : reverse(all)) {
    Value *address = getLoadStorePointerOperand(access);
    if (!address || isa<AllocaInst>(getUnderlyingObject(address))) continue;
    Type *type = getLoadStoreType(access);
    const std::uint64_t size = module.getDataLayout().getTypeStoreSize(type);
    if (type->isAggregateType() || type->isVectorTy() || (size != 4 && size != 8) ||
        4 * getLoadStoreAlignment(access).value() > size)
      continue;
    IRBuilder<> builder(access);
    Value *rest = builder.CreateAnd(builder.CreatePtrToInt(address, builder.getInt32Ty()), size - 1);
    Instruction *aligned = nullptr, *misaligned = nullptr;
    SplitBlockAndInsertIfThenElse(builder.CreateIsNull(rest), access->getIterator(), &aligned, &misaligned);
    BasicBlock *after = access->getParent();
    access->moveBefore(*misaligned->getParent(), misaligned->getIterator());
    Instruction *whole = IRBuilder<>(aligned).Insert(access->clone());
    if (auto *store = dyn_cast<StoreInst>(whole)) {
      store->setAlignment(Align(size));
      continue;
    }
    cast<LoadInst>(whole)->setAlignment(Align(size));
    PHINode *value = IRBuilder<>(after, after->begin()).CreatePHI(type, 2);
    access->replaceAllUsesWith(value);
    value->addIncoming(whole, whole->getParent());
    value->addIncoming(access, access->getParent());
  }
}

} // namespace oclcc::tune
