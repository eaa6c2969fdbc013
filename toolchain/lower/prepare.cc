// Runs before the optimiser, which would fold `long double` with the wrong precision.
// Afterwards each construct that no device has is a call of an undefined function, which costs an image only if a
// kernel still reaches it once dead code is gone.
#include "link/join.hpp"
#include "lower/passes.hpp"
#include "lower/printing.hpp"
#include "support/host.hpp"

#include <llvm/IR/InlineAsm.h>

namespace oclcc {
namespace {

/// Libraries write `asm("" : "+r"(x))` and `asm("" ::: "memory")` only to steer the host's compiler, and comments to
/// find their way in its output.
bool remove_empty_assembly(CallBase &call) {
  const auto *assembly = cast<InlineAsm>(call.getCalledOperand());
  const StringRef text = StringRef(assembly->getAsmString()).trim();
  if (!isa<CallInst>(call) || !(text.empty() || (text.starts_with("#") && !text.contains('\n')))) return false;
  const bool passes_value = call.arg_size() != 0 &&
                            call.getArgOperand(call.arg_size() - 1)->getType() == call.getType() &&
                            StringRef(assembly->getConstraintString()).contains(",0");
  if (!passes_value && !call.getType()->isVoidTy()) return false;
  replace(&call, passes_value ? call.getArgOperand(call.arg_size() - 1) : nullptr);
  return true;
}

StringRef unsupported_arithmetic(const Instruction &instruction) {
  if (!isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst, IntrinsicInst, AtomicRMWInst>(instruction) ||
      isa<BitCastInst>(instruction))
    return "";
  if (host().isX86() && involves(instruction, Type::FP128TyID)) return "'long double' arithmetic";
  return involves(instruction, Type::HalfTyID) || involves(instruction, Type::BFloatTyID)
             ? "16-bit floating-point arithmetic"
             : "";
}

/// An intrinsic that returns a pair becomes its libm function, which gives one or both results through pointers.
void call_library_for_pair(CallBase &call) {
  StringRef name = call.getCalledFunction()->getName().split('.').second.split('.').first;
  if (!is_contained({"frexp", "modf", "sincos"}, name)) return;
  IRBuilder<> builder(&call);
  Value *number = call.getArgOperand(0);
  Type *real = number->getType(), *second_type = call.getType()->getStructElementType(1);
  const std::string function = (name + (real->isFloatTy() ? "f" : "")).str();
  Value *first = nullptr, *second = allocate(builder, second_type);
  if (name == "sincos") {
    Value *sine = allocate(builder, real);
    call_named(builder, function, builder.getVoidTy(), {number, sine, second});
    first = builder.CreateLoad(real, sine);
  } else {
    first = call_named(builder, function, real, {number, second});
  }
  Value *pair = builder.CreateInsertValue(PoisonValue::get(call.getType()), first, 0);
  replace(&call, builder.CreateInsertValue(pair, builder.CreateLoad(second_type, second), 1));
}

} // namespace

void mark_unsupported(Instruction &instruction, StringRef what) {
  IRBuilder<> builder(&instruction);
  std::string name = (unsupported_prefix + what + ".").str();
  raw_string_ostream(name) << *instruction.getType();
  CallInst *call = call_named(builder, name, instruction.getType());
  call->setCannotMerge();
  if (const auto *jump = dyn_cast<CallBrInst>(&instruction)) {
    for (BasicBlock *label : jump->getIndirectDests()) label->removePredecessor(instruction.getParent());
    builder.CreateBr(jump->getDefaultDest());
  }
  replace(&instruction, call);
}

void prepare_for_devices(Module &module) {
  regroup_arguments(module);
  module.setModuleInlineAsm("");
  defer_printing(module);
  for (Instruction *instruction : all_of_kind(module)) {
    auto *call = dyn_cast<CallBase>(instruction);
    if (call && call->isInlineAsm()) {
      if (!remove_empty_assembly(*call)) mark_unsupported(*call, "inline assembly");
    } else if (const StringRef what = unsupported_arithmetic(*instruction); !what.empty()) {
      mark_unsupported(*instruction, what);
    } else if (isa<IntrinsicInst>(instruction)) {
      call_library_for_pair(*call);
    }
  }
  for (Function &function : module)
    for (const char *name : {"target-cpu", "target-features", "tune-cpu", "no-builtins", "frame-pointer"})
      function.removeFnAttr(name);
  for (GlobalAlias &alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
}

StringRef unsupported_construct(const GlobalValue &value) {
  StringRef name = value.getName();
  return name.consume_front(unsupported_prefix) ? name.split('.').first : "";
}

} // namespace oclcc
