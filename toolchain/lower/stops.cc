// Removes __oclkit_stop. OpenCL C cannot end a work-item from inside a function, so a stop sets a flag and returns, and
// each caller returns in turn when it sees the flag.
#include "lower/passes.hpp"

namespace oclcc {
namespace {

constexpr const char *flag_source = "__oclkit_stopped";

Value *flag(IRBuilderBase &builder) { return call_named(builder, flag_source, builder.getPtrTy()); }

} // namespace

void lower_stops(Module &module) {
  Function *stop = module.getFunction("__oclkit_stop");
  const SetVector<Function *> stopping = callers_of(stop);
  for (Function *function : stopping) {
    if (function->hasFnAttribute(root::any)) function->addFnAttr(root::reports);
    if (function->hasFnAttribute(root::barriers)) continue;
    const SmallVector<CallInst *> calls = all_of_kind<CallInst>(*function);
    IRBuilder<> builder(BasicBlock::Create(module.getContext(), "stopped", function));
    BasicBlock *leave = builder.GetInsertBlock();
    return_zero(builder);
    for (CallInst *call : calls) {
      Function *callee = callee_of(*call);
      if (callee != stop && !stopping.contains(callee)) continue;
      BasicBlock *block = call->getParent();
      BasicBlock *rest = block->splitBasicBlock(call->getNextNode(), "continue");
      block->getTerminator()->eraseFromParent();
      builder.SetInsertPoint(block);
      if (callee == stop) {
        builder.CreateStore(builder.getInt32(1), flag(builder));
        call->eraseFromParent();
      }
      if (callee == stop || isa<UnreachableInst>(rest->front()))
        builder.CreateBr(leave);
      else
        builder.CreateCondBr(builder.CreateIsNotNull(builder.CreateLoad(builder.getInt32Ty(), flag(builder))), leave,
                             rest);
    }
    EliminateUnreachableBlocks(*function);
  }
  pass_down(module, flag_source, [](IRBuilderBase &builder) {
    if (Function *shim = builder.GetInsertBlock()->getParent(); !shim->hasFnAttribute(root::kernel)) {
      shim = append_parameters(*shim, {builder.getPtrTy(private_space)});
      shim->addFnAttr(root::stops);
      return builder.CreateAddrSpaceCast(shim->getArg(shim->arg_size() - 1), builder.getPtrTy());
    }
    Value *memory = allocate(builder, builder.getInt32Ty(), "stopped");
    builder.CreateStore(builder.getInt32(0), memory);
    return memory;
  });
}

} // namespace oclcc
