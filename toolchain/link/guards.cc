// Removes __cxa_guard_acquire, which waits while another thread initialises a static variable. Indices that run in
// lockstep would wait for ever, since the one that initialises gets no turn. So the whole initialisation goes inside
// the loop that waits: try to take the guard, initialise if that worked, and go round until the variable is ready.
#include "link/cxx.hpp"

namespace oclcc::cxx {
namespace {

/// As libc/src/guards.c lays it out.
void widen_guard(GlobalVariable &guard) {
  Type *type = ArrayType::get(Type::getInt64Ty(guard.getContext()), 2);
  if (guard.getValueType() == type) return;
  auto *wider =
      new GlobalVariable(*guard.getParent(), type, false, GlobalValue::InternalLinkage, Constant::getNullValue(type));
  wider->setAlignment(Align(8));
  wider->takeName(&guard);
  guard.replaceAllUsesWith(wider);
  guard.eraseFromParent();
}

void make_waiting_loop(CallInst &acquire) {
  BasicBlock *attempt = acquire.getParent(), *latch = attempt->getTerminator()->getSuccessor(1);
  BasicBlock *ready = latch->splitBasicBlock(latch->begin(), "ready");
  for (BasicBlock *first_test : to_vector(predecessors(attempt)))
    first_test->getTerminator()->replaceSuccessorWith(latch, ready);
  latch->getTerminator()->eraseFromParent();
  IRBuilder<> builder(latch);
  LoadInst *state = builder.CreateAlignedLoad(builder.getInt8Ty(), acquire.getArgOperand(0), Align(8));
  state->setAtomic(AtomicOrdering::Acquire);
  builder.CreateCondBr(builder.CreateIsNull(state), attempt, ready);
}

} // namespace

void lower_guards(Module &module) {
  const SmallVector<CallInst *> attempts = calls_to(module, "__cxa_guard_acquire");
  if (attempts.empty()) return;
  for (CallInst *call : attempts) {
    widen_guard(*cast<GlobalVariable>(call->getArgOperand(0)));
    make_waiting_loop(*call);
  }
  module.getFunction("__cxa_guard_acquire")->setName("__oclkit_guard_acquire");
  for (const std::string action : {"release", "abort"})
    for (CallInst *call : calls_to(module, "__cxa_guard_" + action)) {
      IRBuilder<> builder(call);
      replace(call, call_named(builder, "__oclkit_guard_" + action, builder.getVoidTy()));
    }
  IRBuilder<> builder(module.getContext());
  start_function(builder, module, "__oclkit_before_stop", {});
  call_named(builder, "__oclkit_guard_abort_all", builder.getVoidTy());
}

} // namespace oclcc::cxx
