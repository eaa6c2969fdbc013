// Removes the calls that pass or return the same numbers as their callee does, but in other groups. That is how the
// host's code and the device's libc differ over complex numbers and ldiv_t.
#include "lower/passes.hpp"

namespace oclcc {
namespace {

unsigned part_count(Type *type) {
  if (auto *vector = dyn_cast<FixedVectorType>(type)) return vector->getNumElements();
  return type->isArrayTy() ? type->getArrayNumElements() : type->isStructTy() ? type->getStructNumElements() : 0;
}

Type *part_type(Type *type, unsigned position) { return type->getContainedType(type->isStructTy() ? position : 0); }

SmallVector<Type *> scalars_of(ArrayRef<Type *> types) {
  SmallVector<Type *> scalars;
  for (Type *type : types) {
    if (part_count(type) == 0) scalars.push_back(type);
    for (unsigned position = 0; position < part_count(type); ++position) scalars.push_back(part_type(type, position));
  }
  return scalars;
}

SmallVector<Value *> regroup(IRBuilderBase &builder, ArrayRef<Value *> values, ArrayRef<Type *> types) {
  SmallVector<Value *> scalars, groups;
  for (Value *value : values) {
    if (part_count(value->getType()) == 0) scalars.push_back(value);
    for (unsigned position = 0; position < part_count(value->getType()); ++position)
      scalars.push_back(value->getType()->isVectorTy() ? builder.CreateExtractElement(value, position)
                                                       : builder.CreateExtractValue(value, position));
  }
  Value **next = scalars.begin();
  for (Type *type : types) {
    Value *group = part_count(type) == 0 ? *next++ : PoisonValue::get(type);
    for (unsigned position = 0; position < part_count(type); ++position)
      group = type->isVectorTy() ? builder.CreateInsertElement(group, *next++, position)
                                 : builder.CreateInsertValue(group, *next++, position);
    groups.push_back(group);
  }
  return groups;
}

} // namespace

void regroup_arguments(Module &module) {
  for (CallInst *call : all_of_kind<CallInst>(module)) {
    Function *callee = callee_of(*call);
    if (!callee || callee->isDeclaration() || callee->isVarArg() || call->getCalledFunction()) continue;
    FunctionType *given = call->getFunctionType(), *wanted = callee->getFunctionType();
    if (given->isVarArg() || scalars_of(given->params()) != scalars_of(wanted->params()) ||
        scalars_of(given->getReturnType()) != scalars_of(wanted->getReturnType()))
      continue;
    IRBuilder<> builder(call);
    Value *result = builder.CreateCall(callee, regroup(builder, SmallVector<Value *>(call->args()), wanted->params()));
    replace(call, regroup(builder, result, call->getType()).front());
  }
}

} // namespace oclcc
