#include "targets/common/address_guards.hpp"

#include "format/abi.h"
#include "link/join.hpp"

namespace oclcc {
namespace {

std::string wrong_address_message(const Instruction &access, const Options &options) {
  std::string place = in_quotes(access.getFunction()->getName());
  if (const DILocation *at = access.getDebugLoc(); at && at->getLine() != 0)
    place = (sys::path::filename(at->getFilename()) + ":" + Twine(at->getLine())).str();
  if (options.is_for_regions)
    return place + " follows a pointer to memory that is not mapped; map that memory, as in 'map(p[0:n])'";
  return place + " uses an address that is in no live buffer of this device; one that comes from the host or from "
                 "another module's heap means nothing here, so use a buffer's address()";
}

/// On a device, the heap and all variables whose address is taken are in the state buffer.
Value *is_outside_state(IRBuilderBase &builder, Value *pointer) {
  Type *word = builder.getInt64Ty();
  Value *state = builder.CreatePtrToInt(call_named(builder, "__oclkit_state", builder.getPtrTy()), word);
  return builder.CreateICmpUGE(builder.CreateSub(builder.CreatePtrToInt(pointer, word), state),
                               call_named(builder, "__oclkit_state_size", word));
}

void insert_guard(const Suspect &suspect, Constant *message) {
  Instruction &access = *suspect.access;
  IRBuilder<> builder(access.getContext());
  prepare_call_at(builder, &access);
  Value *needs_buffer = suspect.may_be_in_state ? is_outside_state(builder, suspect.pointer) : builder.getTrue();
  // A call need not touch anything.
  if (const auto *copy = dyn_cast<MemIntrinsic>(&access))
    needs_buffer = builder.CreateAnd(needs_buffer, builder.CreateIsNotNull(copy->getLength()));
  else if (isa<CallBase>(access))
    needs_buffer = builder.CreateAnd(needs_buffer, builder.CreateIsNotNull(suspect.pointer));
  emit_if(builder, needs_buffer, [&] {
    Value *found = call_named(builder, "__oclkit_is_in_buffer", builder.getInt32Ty(),
                              {builder.CreatePtrToInt(suspect.pointer, builder.getInt64Ty())});
    emit_if(builder, builder.CreateIsNull(found), [&] {
      call_named(builder, "__oclkit_fail_with", builder.getVoidTy(), {builder.getInt32(OCLKIT_FAULT_TRAP), message});
    });
  });
}

} // namespace

void guard_accesses(Module &module, Side side, const Options &options, ArrayRef<Suspect> suspects) {
  if (suspects.empty()) return;
  StringMap<Constant *> messages;
  for (const Suspect &suspect : suspects) {
    const std::string text = wrong_address_message(*suspect.access, options);
    Constant *&message = messages[text];
    if (!message) message = IRBuilder<>(suspect.access).CreateGlobalString(text);
    insert_guard(suspect, message);
  }
  join_library(module, side, "libbounds.a");
}

} // namespace oclcc
