// Removes memory orders, atomic loads and stores, and atomics on fewer than 32 bits. Afterwards each atomic is a
// relaxed update or compare-and-swap of a 32-bit or 64-bit word, and order comes from explicit fences.
#include "link/reach.hpp"
#include "lower/passes.hpp"

#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace oclcc {
namespace {

constexpr AtomicOrdering relaxed = AtomicOrdering::Monotonic;

/// Emits `do done = attempt(seen); while (!done)`, where `attempt` returns the compare-and-swap's result and whether to
/// stop. Returns the last value that was in memory.
Value *emit_retries(IRBuilderBase &builder, Value *address, Type *word,
                    function_ref<std::pair<Value *, Value *>(Value *)> attempt) {
  Value *first = builder.CreateLoad(word, address, true);
  BasicBlock *before = builder.GetInsertBlock();
  BasicBlock *loop = before->splitBasicBlock(builder.GetInsertPoint(), "retry");
  BasicBlock *after = loop->splitBasicBlock(loop->begin(), "swapped");
  loop->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(loop);
  PHINode *expected = builder.CreatePHI(word, 2, "expected");
  const auto [seen, done] = attempt(expected);
  builder.CreateCondBr(done, after, loop);
  expected->addIncoming(first, before);
  expected->addIncoming(seen, loop);
  builder.SetInsertPoint(&after->front());
  return seen;
}

Value *swap(IRBuilderBase &builder, Value *address, Value *expected, Value *wanted) {
  return builder.CreateExtractValue(builder.CreateAtomicCmpXchg(address, expected, wanted, {}, relaxed, relaxed), 0);
}

void widen_to_word(AtomicCmpXchgInst &narrow) {
  IRBuilder<> builder(&narrow);
  Type *word = builder.getInt32Ty(), *type = narrow.getCompareOperand()->getType();
  Value *byte = builder.CreateAnd(builder.CreatePtrToInt(narrow.getPointerOperand(), builder.getInt64Ty()), 3);
  Value *address = builder.CreatePtrAdd(narrow.getPointerOperand(), builder.CreateNeg(byte));
  Value *shift = builder.CreateShl(builder.CreateTrunc(byte, word), 3);
  const auto place = [&](Value *value) { return builder.CreateShl(builder.CreateZExt(value, word), shift); };
  const auto take = [&](Value *value) { return builder.CreateTrunc(builder.CreateLShr(value, shift), type); };
  Value *others = builder.CreateNot(place(Constant::getAllOnesValue(type)));
  Value *old = take(emit_retries(builder, address, word, [&](Value *last) {
    Value *neighbours = builder.CreateAnd(last, others);
    Value *seen = swap(builder, address, builder.CreateOr(neighbours, place(narrow.getCompareOperand())),
                       builder.CreateOr(neighbours, place(narrow.getNewValOperand())));
    return std::pair{seen, builder.CreateICmpEQ(builder.CreateAnd(seen, others), neighbours)};
  }));
  Value *pair = builder.CreateInsertValue(PoisonValue::get(narrow.getType()), old, 0);
  replace(&narrow, builder.CreateInsertValue(pair, builder.CreateICmpEQ(old, narrow.getCompareOperand()), 1));
}

/// A widened atomic touches the whole word around its value, which must therefore belong to the same variable.
void pad_to_words(AllocaInst &memory) {
  memory.setAlignment(std::max(memory.getAlign(), Align(4)));
  const auto size = memory.getAllocationSize(memory.getDataLayout());
  if (!size || *size % 4 == 0) return;
  memory.setAllocatedType(ArrayType::get(Type::getInt8Ty(memory.getContext()), alignTo(size->getFixedValue(), 4)));
  memory.setOperand(0, ConstantInt::get(memory.getArraySize()->getType(), 1));
}

/// Order can be seen only by a kernel that looks at what an atomic held. Histograms and sums do not, and a fence
/// costs a GPU far more than the atomic.
SmallPtrSet<Function *, 16> functions_that_need_order(Module &module) {
  SmallPtrSet<Function *, 16> observers, ordered;
  for (Instruction *instruction : all_of_kind(module))
    if (instruction->isAtomic() && !instruction->use_empty()) observers.insert(instruction->getFunction());
  if (observers.empty()) return ordered;
  for (Function &function : module) {
    if (!function.hasFnAttribute(root::any)) continue;
    const SmallVector<Function *> reached = Reach(&function).functions();
    const bool in_wrapper = !function.hasFnAttribute(root::kernel);
    if (!function.hasFnAttribute(root::once) &&
        (in_wrapper || any_of(reached, [&](Function *f) { return observers.contains(f); })))
      ordered.insert(reached.begin(), reached.end());
  }
  return ordered;
}

/// Returns the order that the instruction had.
AtomicOrdering relax(Instruction &instruction) {
  const auto make_volatile = [](auto *access) {
    const AtomicOrdering order = access->getOrdering();
    access->setAtomic(AtomicOrdering::NotAtomic);
    access->setVolatile(true);
    return order;
  };
  if (auto *load = dyn_cast<LoadInst>(&instruction)) return make_volatile(load);
  if (auto *store = dyn_cast<StoreInst>(&instruction)) return make_volatile(store);
  if (auto *update = dyn_cast<AtomicRMWInst>(&instruction)) {
    const AtomicOrdering order = update->getOrdering();
    update->setOrdering(relaxed);
    return order;
  }
  auto *exchange = dyn_cast<AtomicCmpXchgInst>(&instruction);
  if (!exchange) return AtomicOrdering::Acquire;
  const AtomicOrdering order = exchange->getMergedOrdering();
  exchange->setSuccessOrdering(relaxed);
  exchange->setFailureOrdering(relaxed);
  return order;
}

} // namespace

void expand_to_compare_and_swap(AtomicRMWInst &update) {
  IRBuilder<> builder(&update);
  Type *word = builder.getIntNTy(update.getDataLayout().getTypeSizeInBits(update.getType()));
  Value *old = emit_retries(builder, update.getPointerOperand(), word, [&](Value *expected) {
    Value *wanted =
        buildAtomicRMWValue(update.getOperation(), builder, builder.CreateBitOrPointerCast(expected, update.getType()),
                            update.getValOperand());
    Value *seen = swap(builder, update.getPointerOperand(), expected, builder.CreateBitOrPointerCast(wanted, word));
    return std::pair{seen, builder.CreateICmpEQ(seen, expected)};
  });
  replace(&update, builder.CreateBitOrPointerCast(old, update.getType()));
}

void lower_atomics(Module &module) {
  const SmallPtrSet<Function *, 16> ordered = functions_that_need_order(module);
  for (Instruction *instruction : all_of_kind(module)) {
    if (!instruction->isAtomic()) continue;
    const AtomicOrdering order = relax(*instruction);
    if (ordered.contains(instruction->getFunction())) {
      IRBuilder<> builder(instruction);
      if (isReleaseOrStronger(order)) call_builtin(builder, "mem_fence", builder.getVoidTy());
      builder.SetInsertPoint(instruction->getNextNode());
      if (isAcquireOrStronger(order)) call_builtin(builder, "mem_fence", builder.getVoidTy());
    }
    if (isa<FenceInst>(instruction)) instruction->eraseFromParent();
  }
  const auto is_narrow = [](const Value *value) {
    return value->getType()->isIntegerTy(8) || value->getType()->isIntegerTy(16);
  };
  for (AtomicRMWInst *update : all_of_kind<AtomicRMWInst>(module))
    if (is_narrow(update)) expand_to_compare_and_swap(*update);
  SmallVector<AtomicCmpXchgInst *> narrow = all_of_kind<AtomicCmpXchgInst>(module);
  erase_if(narrow, [&](const AtomicCmpXchgInst *exchange) { return !is_narrow(exchange->getCompareOperand()); });
  if (narrow.empty()) return;
  for (AtomicCmpXchgInst *exchange : narrow) widen_to_word(*exchange);
  for (AllocaInst *memory : all_of_kind<AllocaInst>(module)) pad_to_words(*memory);
}

} // namespace oclcc
