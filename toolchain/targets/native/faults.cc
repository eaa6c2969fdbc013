#include "targets/native/native.hpp"

#include <llvm/IR/InlineAsm.h>

namespace oclcc::native {
namespace {

/// The runtime leaves more than this below the limit, for frames that are not checked.
constexpr std::uint64_t large_frame = 32 << 10;

void check_stack(IRBuilderBase &builder, Value *size) {
  CallInst *call = call_named(builder, "__oclkit_check_stack", builder.getVoidTy(), {size});
  if (DISubprogram *scope = call->getFunction()->getSubprogram(); scope && !call->getDebugLoc())
    call->setDebugLoc(DILocation::get(call->getContext(), 0, 0, scope));
}

void check_function(Function &function, bool may_recur) {
  BasicBlock &entry = function.getEntryBlock();
  IRBuilder<> builder(&entry, entry.getFirstNonPHIOrDbgOrAlloca());
  if (may_recur) check_stack(builder, builder.getInt64(0));
  for (AllocaInst *memory : all_of_kind<AllocaInst>(function)) {
    builder.SetInsertPoint(memory);
    Value *size = allocated_bytes(builder, *memory);
    if (memory->isStaticAlloca() && cast<ConstantInt>(size)->getZExtValue() < large_frame) continue;
    // A large array is checked before the stack pointer moves, so it cannot be part of the fixed frame.
    if (memory->isStaticAlloca()) {
      memory->moveBefore(entry, entry.getFirstNonPHIOrDbgOrAlloca());
      builder.SetInsertPoint(memory);
      InlineAsm *opaque =
          InlineAsm::get(FunctionType::get(size->getType(), {size->getType()}, false), "", "=r,0", true);
      memory->setOperand(0, builder.CreateCall(opaque, {builder.CreateZExt(memory->getArraySize(), size->getType())}));
    }
    check_stack(builder, size);
  }
}

} // namespace

void insert_fault_checks(Module &module) {
  const DenseSet<const Function *> recursive = recursive_functions(module);
  for (Function &function : module)
    if (!function.isDeclaration() && function.getName() != "__oclkit_check_stack")
      check_function(function, recursive.count(&function) || function.hasAddressTaken());
  for (CallInst *trap : calls_to(module, "llvm.trap")) {
    IRBuilder<> builder(trap);
    replace(trap, call_named(builder, "__oclkit_trap", builder.getVoidTy()));
  }
}

} // namespace oclcc::native
