#include "targets/nvidia/nvidia.hpp"

#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace oclcc::nvidia {
namespace {

Value *special_register(IRBuilderBase &builder, const Twine &name) {
  return call_named(builder, "llvm.nvvm.read.ptx.sreg." + name, builder.getInt32Ty());
}

unsigned dimension_of(const CallInst &call) { return cast<ConstantInt>(call.getArgOperand(0))->getZExtValue(); }

Value *read(IRBuilderBase &builder, const char *name, unsigned dimension, Type *type) {
  return builder.CreateZExt(special_register(builder, name + Twine(".") + Twine("xyz"[dimension])), type);
}

/// The driver puts the launch's offset in an environment register, also when it splits a range too large for one grid.
Value *global_id(IRBuilderBase &builder, unsigned dimension, Type *type) {
  Value *offset = builder.CreateZExt(special_register(builder, "envreg" + Twine(3 + dimension)), type);
  Value *group = builder.CreateNSWMul(read(builder, "ctaid", dimension, type), read(builder, "ntid", dimension, type));
  return builder.CreateNSWAdd(builder.CreateNSWAdd(group, read(builder, "tid", dimension, type)), offset);
}

Value *translate(IRBuilderBase &builder, CallInst &call, StringRef name) {
  if (name == "barrier" || name == "global_barrier")
    return call_named(builder, barrier_intrinsic, builder.getVoidTy(), barrier_arguments(builder));
  if (name == "mem_fence") return call_named(builder, "llvm.nvvm.membar.gl", builder.getVoidTy());
  if (name == "alone") return builder.getFalse();
  if (name == "is_private")
    return call_named(builder, "llvm.nvvm.isspacep.local", builder.getInt1Ty(),
                      {builder.CreateIntToPtr(call.getArgOperand(0), builder.getPtrTy())});
  const unsigned dimension = dimension_of(call);
  Type *type = call.getType();
  if (name == "index") return builder.CreateNSWAdd(global_id(builder, dimension, type), call.getArgOperand(1));
  if (name == "get_global_id") return global_id(builder, dimension, type);
  if (name == "get_global_size")
    return builder.CreateNSWMul(read(builder, "nctaid", dimension, type), read(builder, "ntid", dimension, type));
  static const StringMap<const char *> registers{
      {"get_local_id", "tid"}, {"get_local_size", "ntid"}, {"get_group_id", "ctaid"}, {"get_num_groups", "nctaid"}};
  return read(builder, registers.lookup(name), dimension, type);
}

/// These are single, correctly rounded instructions, which LLVM selects by itself.
bool is_instruction(const Instruction &operation, StringRef name) {
  return isa<IntrinsicInst>(operation) &&
         is_contained({"sqrt", "fabs", "fma", "floor", "ceil", "trunc", "rint", "fmin", "fmax", "copysign"}, name);
}

} // namespace

void translate_builtins(Module &module) {
  for (Instruction *operation : all_of_kind(module)) {
    IRBuilder<> builder(operation);
    if (const StringRef name = builtin_name(*operation); !name.empty()) {
      replace(operation, translate(builder, cast<CallInst>(*operation), name));
    } else if (const StringRef function = math_name(*operation);
               !function.empty() && !is_instruction(*operation, function)) {
      SmallVector<Value *> arguments(operation->operand_values());
      if (isa<CallInst>(operation)) arguments.pop_back();
      replace(operation, call_named(builder, "__nv_" + function + (operation->getType()->isFloatTy() ? "f" : ""),
                                    operation->getType(), arguments));
    }
  }
}

void guard_atomics(Module &module) {
  for (Instruction *atomic : all_of_kind(module)) {
    if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(atomic)) continue;
    Value *address = atomic->getOperand(0);
    if (getUnderlyingObject(address, 0)->getType()->getPointerAddressSpace() != flat_space) continue;
    IRBuilder<> builder(atomic);
    Instruction *own = nullptr, *shared = nullptr;
    SplitBlockAndInsertIfThenElse(call_named(builder, "llvm.nvvm.isspacep.local", builder.getInt1Ty(), {address}),
                                  atomic->getIterator(), &own, &shared);
    builder.SetInsertPoint(atomic);
    PHINode *result = builder.CreatePHI(atomic->getType(), 2);
    Instruction *plain = IRBuilder<>(own).Insert(atomic->clone());
    result->addIncoming(plain, own->getParent());
    result->addIncoming(IRBuilder<>(shared).Insert(atomic->clone()), shared->getParent());
    replace(atomic, result);
    if (auto *update = dyn_cast<AtomicRMWInst>(plain))
      lowerAtomicRMWInst(update);
    else
      lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(plain));
  }
}

} // namespace oclcc::nvidia
