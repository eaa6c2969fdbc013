#include "targets/common/address_guards.hpp"

#include "format/abi.h"
#include "link/join.hpp"
#include "lower/passes.hpp"

namespace oclcc {
namespace {

std::string place_of(const Instruction &access) {
  const DILocation *at = access.getDebugLoc();
  while (at && at->getInlinedAt() && at->getFilename().starts_with("<libc>")) at = at->getInlinedAt();
  return at && at->getLine() != 0 ? (sys::path::filename(at->getFilename()) + ":" + Twine(at->getLine())).str()
                                  : in_quotes(access.getFunction()->getName());
}

std::string wrong_address_message(const Instruction &access, const Options &options) {
  const std::string place = place_of(access);
  if (options.is_for_regions)
    return place + " follows a pointer to memory that is not mapped; map that memory, as in 'map(p[0:n])'";
  return place + " uses an address that is in no live buffer of this device; one that comes from the host or from "
                 "another module's heap means nothing here, so use a buffer's address()";
}

Value *is_within(IRBuilderBase &builder, Value *address, Value *start, Value *size) {
  return builder.CreateICmpULT(builder.CreateSub(address, builder.CreatePtrToInt(start, address->getType())), size);
}

/// There, the heap and all variables and constants whose address is taken are in the state buffer.
Value *is_own_on_device(IRBuilderBase &builder, Value *address) {
  Value *state = call_named(builder, "__oclkit_state", builder.getPtrTy());
  return builder.CreateOr(
      is_within(builder, address, state, call_named(builder, "__oclkit_state_size", address->getType())),
      call_builtin(builder, "is_private", builder.getInt1Ty(), {address}));
}

/// Machine code has its variables and functions among the host's, so it tests for each.
Function *make_own_test(Module &module, const Reach &reach) {
  IRBuilder<> builder(module.getContext());
  Type *word = builder.getInt64Ty();
  Function *test = Function::Create(FunctionType::get(builder.getInt1Ty(), {word}, false), GlobalValue::InternalLinkage,
                                    "__oclkit_is_own", module);
  builder.SetInsertPoint(BasicBlock::Create(module.getContext(), "start", test));
  Value *address = test->getArg(0);
  Value *found = builder.CreateIsNotNull(call_named(builder, "__oclkit_is_on_stack", builder.getInt32Ty(), {address}));
  for (GlobalValue *value : reach.values()) {
    const auto *function = dyn_cast<Function>(value);
    if (function ? !function->hasAddressTaken() : value->isDeclaration() || value->isThreadLocal()) continue;
    const std::uint64_t size = function ? 1 : module.getDataLayout().getTypeAllocSize(value->getValueType());
    found = builder.CreateOr(found, is_within(builder, address, value, builder.getInt64(size)));
  }
  ReturnInst *exit = builder.CreateRet(found);
  for (const char *suffix : {"_add", "_remove"})
    module.getOrInsertFunction(std::string(heap_search) + suffix, builder.getVoidTy(), builder.getPtrTy());
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(IRBuilder<>(exit).CreateNot(found), exit->getIterator(), true));
  Instruction *stand_in = &*builder.GetInsertPoint();
  builder.CreateRet(builder.CreateIsNotNull(
      call_named(builder, heap_search, builder.getInt32Ty(), {builder.CreateIntToPtr(address, builder.getPtrTy())})));
  stand_in->eraseFromParent();
  return test;
}

/// `own_test` is null on the neutral side.
void insert_guard(const Suspect &suspect, Constant *message, Function *own_test) {
  Instruction &access = *suspect.access;
  IRBuilder<> builder(access.getContext());
  prepare_call_at(builder, &access);
  Value *address = builder.CreatePtrToInt(suspect.pointer, builder.getInt64Ty());
  Value *needs_buffer =
      suspect.may_be_own && !own_test ? builder.CreateNot(is_own_on_device(builder, address)) : builder.getTrue();
  // A call need not touch anything.
  if (const auto *copy = dyn_cast<MemIntrinsic>(&access))
    needs_buffer = builder.CreateAnd(needs_buffer, builder.CreateIsNotNull(copy->getLength()));
  else if (isa<CallBase>(access))
    needs_buffer = builder.CreateAnd(needs_buffer, builder.CreateIsNotNull(suspect.pointer));
  emit_if(builder, needs_buffer, [&] {
    Value *found = call_named(builder, "__oclkit_is_in_buffer", builder.getInt32Ty(), {address});
    emit_if(builder, builder.CreateIsNull(found), [&] {
      Value *is_own =
          suspect.may_be_own && own_test ? builder.CreateCall(own_test, {address}) : cast<Value>(builder.getFalse());
      emit_if(builder, builder.CreateNot(is_own), [&] {
        call_named(builder, "__oclkit_fail_with", builder.getVoidTy(), {builder.getInt32(OCLKIT_FAULT_TRAP), message});
      });
    });
  });
}

} // namespace

void guard_releases(Module &module, Side side, ArrayRef<Suspect> releases) {
  for (const Suspect &release : releases) {
    IRBuilder<> builder(module.getContext());
    prepare_call_at(builder, release.access);
    Value *found = call_named(builder, "__oclkit_is_in_buffer", builder.getInt32Ty(),
                              {builder.CreatePtrToInt(release.pointer, builder.getInt64Ty())});
    emit_if(builder, builder.CreateIsNotNull(found), [&] {
      call_named(builder, "__oclkit_fail_with", builder.getVoidTy(),
                 {builder.getInt32(OCLKIT_FAULT_TRAP),
                  builder.CreateGlobalString(place_of(*release.access) +
                                             " frees or reallocates memory that the host has allocated")});
    });
  }
  if (!releases.empty()) join_library(module, side, "libbounds.a");
}

void guard_accesses(Module &module, Side side, const Options &options, ArrayRef<Suspect> suspects, const Reach &reach) {
  if (suspects.empty()) return;
  Function *own_test = side == Side::host && any_of(suspects, std::mem_fn(&Suspect::may_be_own))
                           ? make_own_test(module, reach)
                           : nullptr;
  StringMap<Constant *> messages;
  for (const Suspect &suspect : suspects) {
    const std::string text = wrong_address_message(*suspect.access, options);
    Constant *&message = messages[text];
    if (!message) message = IRBuilder<>(suspect.access).CreateGlobalString(text);
    insert_guard(suspect, message, own_test);
  }
  join_library(module, side, "libbounds.a");
}

} // namespace oclcc
