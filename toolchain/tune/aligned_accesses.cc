// A GPU moves a value that may be misaligned byte by byte. Most such addresses turn out to be aligned, as the rows of a
// pitched array are, so each access tests its address first. That is too much code for a compact function, whose loads
// take whole words and shift them.
#include "tune/compact.hpp"

namespace oclcc::tune {
namespace {

/// Shifts a value out of the aligned words that hold it. It reads no word that has none of the value's bytes.
void load_from_words(LoadInst &load, std::uint64_t size) {
  IRBuilder<> builder(&load);
  Type *word = builder.getInt32Ty(), *pair = builder.getInt64Ty();
  Value *address = load.getPointerOperand();
  Value *rest = builder.CreateAnd(builder.CreatePtrToInt(address, pair), 3), *shift = builder.CreateShl(rest, 3);
  Value *first = builder.CreatePtrAdd(address, builder.CreateNeg(rest));
  const auto join = [&](Value *low, Value *high) {
    return builder.CreateOr(builder.CreateZExt(low, pair), builder.CreateShl(builder.CreateZExt(high, pair), 32));
  };
  Value *low = builder.CreateLoad(word, first), *bits = nullptr;
  for (std::uint64_t at = 4; at <= size; at += 4) {
    Value *place = byte_offset(builder, first, at);
    if (at == size) place = builder.CreateSelect(builder.CreateIsNull(rest), first, place);
    Value *high = builder.CreateLoad(word, place);
    Value *part = builder.CreateTrunc(builder.CreateLShr(join(low, high), shift), word);
    bits = bits ? join(bits, part) : part;
    low = high;
  }
  replace(&load, builder.CreateBitOrPointerCast(bits, load.getType()));
}

} // namespace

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
    if (isa<LoadInst>(access) && !access->isVolatile() && is_compact(*access->getFunction())) {
      load_from_words(*cast<LoadInst>(access), size);
      continue;
    }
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
