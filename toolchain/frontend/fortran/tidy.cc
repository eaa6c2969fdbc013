#include "frontend/fortran/steps.hpp"
#include "support/host.hpp"
#include "support/ir.hpp"

#include <llvm/IR/MDBuilder.h>

namespace oclcc::fortran {
namespace {

/// Accesses in different classes never overlap.
void classify(Instruction &access, StringRef name) {
  MDBuilder metadata(access.getContext());
  MDNode *type = metadata.createTBAAScalarTypeNode(name, metadata.createTBAARoot("oclkit Fortran"));
  access.setMetadata(LLVMContext::MD_tbaa, metadata.createTBAAStructTagNode(type, type, 0));
}

const Value *object_accessed_by(const Instruction &instruction) {
  const Value *address = getLoadStorePointerOperand(&instruction);
  return address ? getUnderlyingObject(address) : nullptr;
}

/// flang lets the arithmetic in `a(i + 1)` wrap, which hides from the vectoriser that the elements are neighbours.
void forbid_overflow(Value *subscript) {
  auto *step = dyn_cast<Instruction>(subscript);
  if (!step || !is_contained<unsigned>({Instruction::Add, Instruction::Sub, Instruction::Mul, Instruction::SExt},
                                       step->getOpcode()))
    return;
  if (isa<BinaryOperator>(step)) step->setHasNoSignedWrap();
  for (Value *operand : step->operands()) forbid_overflow(operand);
}

void declare_void(Function &routine) {
  const std::string name = routine.getName().str();
  routine.setName("");
  for (User *user : make_early_inc_range(routine.users())) {
    auto *call = cast<CallInst>(user);
    IRBuilder<> builder(call);
    call_named(builder, name, builder.getVoidTy(), SmallVector<Value *>(call->args()));
    replace(call, PoisonValue::get(call->getType()));
  }
}

/// As clang has it for the baseline, or C and Fortran would not be inlined into each other.
void set_processor(Function &function, Side side) {
  for (const char *name : {"target-cpu", "target-features"}) function.removeFnAttr(name);
  function.setDoesNotThrow();
  if (side == Side::neutral) return;
  function.setUWTableKind(UWTableKind::Default);
  function.addFnAttr("target-cpu", host().isX86() ? "x86-64" : "generic");
  function.addFnAttr("target-features", host().isX86() ? "+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" : arm_features);
  if (!host().isX86()) return;
  function.addFnAttr("tune-cpu", "generic");
  function.addFnAttr("min-legal-vector-width", "0");
}

} // namespace

void tidy(Module &module, Side side, bool wraps) {
  if (Function *program = module.getFunction("_QQmain")) {
    program->setLinkage(GlobalValue::InternalLinkage);
    if (Function *start = module.getFunction("main")) start->setLinkage(GlobalValue::InternalLinkage);
  }
  for (Function &function : module) {
    if (function.isDeclaration()) {
      function.setSubprogram(nullptr);
      continue;
    }
    set_processor(function, side);
    for (BasicBlock &block : function) ConstantFoldTerminator(&block);
    EliminateUnreachableBlocks(function);
  }
  for (Function &function : make_early_inc_range(module))
    if (function.isDeclaration() && function.getName().starts_with("_Fortran") && function.getReturnType()->isEmptyTy())
      declare_void(function);
  for (Instruction *instruction : all_of_kind(module)) {
    // flang says that no two dummy arguments overlap, and in a way that turns false when a procedure is inlined twice.
    instruction->setMetadata(LLVMContext::MD_tbaa, nullptr);
    if (isa_and_nonnull<GlobalVariable>(object_accessed_by(*instruction))) classify(*instruction, "variable");
    if (auto *element = dyn_cast<GetElementPtrInst>(instruction)) {
      element->setIsInBounds(!isa<ConstantPointerNull>(element->getPointerOperand()));
      for (Value *index : element->indices())
        if (!wraps) forbid_overflow(index);
    }
  }
}

void separate_arguments(Function &function) {
  for (Instruction &instruction : instructions(function))
    if (isa_and_nonnull<Argument>(object_accessed_by(instruction))) classify(instruction, "buffer");
}

} // namespace oclcc::fortran
