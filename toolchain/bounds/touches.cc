#include "bounds/touches.hpp"

#include "support/ir.hpp"

namespace oclcc::bounds {

SmallVector<Touch, 2> touches_of(Instruction &instruction) {
  const auto one = [&](const auto *access, Type *type, bool writes) -> SmallVector<Touch, 2> {
    Value *bytes =
        ConstantInt::get(Type::getInt64Ty(type->getContext()), instruction.getDataLayout().getTypeStoreSize(type));
    return {{const_cast<Value *>(access->getPointerOperand()), bytes, access->getAlign(), writes}};
  };
  if (const auto *load = dyn_cast<LoadInst>(&instruction)) return one(load, load->getType(), false);
  if (const auto *store = dyn_cast<StoreInst>(&instruction))
    return one(store, store->getValueOperand()->getType(), true);
  if (const auto *update = dyn_cast<AtomicRMWInst>(&instruction)) return one(update, update->getType(), true);
  if (const auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction))
    return one(swap, swap->getNewValOperand()->getType(), true);

  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call) return {};
  SmallVector<Touch, 2> touches;
  for (const auto &[position, argument] : enumerate(call->args()))
    if (Type *copied = call->getParamByValType(position))
      touches.push_back({argument,
                         ConstantInt::get(Type::getInt64Ty(copied->getContext()),
                                          instruction.getDataLayout().getTypeAllocSize(copied)),
                         Align(1), false});
  // With -fno-builtin these stay calls.
  const Function *callee = call->getCalledFunction();
  const StringRef name = callee && callee->isDeclaration() && call->arg_size() == 3 ? callee->getName() : "";
  const bool copies = isa<MemTransferInst>(call) || name == "memcpy" || name == "memmove";
  if (!copies && !isa<MemSetInst>(call) && name != "memset") return touches;
  if (copies)
    touches.push_back({call->getArgOperand(1), call->getArgOperand(2), call->getParamAlign(1).valueOrOne(), false});
  touches.push_back({call->getArgOperand(0), call->getArgOperand(2), call->getParamAlign(0).valueOrOne(), true});
  return touches;
}

format::Location users_location(const Instruction &instruction) {
  for (const DILocation *at = instruction.getDebugLoc(); at; at = at->getInlinedAt())
    if (at->getLine() != 0 && !(at->getFilename().starts_with("<libc>") && at->getInlinedAt()))
      return {at->getFilename().str(), at->getLine(), at->getColumn()};
  const DISubprogram *function = instruction.getFunction()->getSubprogram();
  return function ? format::Location{function->getFilename().str(), function->getLine()} : format::Location{};
}

void inline_thunk(Function &item, const format::Function &entry) {
  for (CallInst *call : all_of_kind<CallInst>(item))
    if (const Function *callee = call->getCalledFunction(); callee && callee->getName() == entry.thunk) {
      InlineFunctionInfo unused;
      InlineFunction(*call, unused);
    }
}

} // namespace oclcc::bounds
