// Calls from generated code into the user's.
#include "link/join.hpp"

#include <llvm/IR/ConstantRange.h>

namespace oclcc {
namespace {

Value *spill(IRBuilderBase &builder, Value *value) {
  Value *memory = allocate(builder, value->getType());
  builder.CreateStore(value, memory);
  return memory;
}

Value *call_through_thunk(IRBuilderBase &builder, const format::Function &function, ArrayRef<Value *> arguments,
                          Value *result) {
  if (!result)
    result = allocate(builder, std::max<std::uint64_t>(function.result.size, 1), Align(function.result.align));
  SmallVector<Value *> addresses{result};
  for (const auto &[parameter, argument] : zip(function.parameters, arguments)) {
    const bool by_address = !parameter.is_pointer() && !plain_type(builder.getContext(), parameter.type);
    addresses.push_back(by_address ? argument : spill(builder, argument));
  }
  call_named(builder, function.thunk, builder.getVoidTy(), addresses);
  Type *plain = plain_type(builder.getContext(), function.result);
  return plain ? builder.CreateLoad(plain, result) : nullptr;
}

/// A launch refuses a range that the index's type cannot hold. Knowing that, the optimiser keeps to 64 bits in
/// addresses.
Value *narrow_index(IRBuilderBase &builder, Argument &index, const format::Type &type) {
  const unsigned bits = 8 * type.size;
  const bool fits = bits < 64 && type.kind == format::TypeKind::signed_;
  if (fits)
    index.addAttr(Attribute::get(builder.getContext(), Attribute::Range, ConstantRange::getFull(bits).signExtend(64)));
  return builder.CreateTrunc(&index, builder.getIntNTy(bits), "", false, fits);
}

} // namespace

Type *plain_type(LLVMContext &context, const format::Type &type) {
  if (type.size > 8) return nullptr;
  if (type.kind == format::TypeKind::pointer) return PointerType::getUnqual(context);
  if (type.is_integer() || type.kind == format::TypeKind::bool_) return IntegerType::get(context, type.size * 8);
  if (type.kind != format::TypeKind::floating) return nullptr;
  return type.size == 8   ? Type::getDoubleTy(context)
         : type.size == 4 ? Type::getFloatTy(context)
                          : Type::getHalfTy(context);
}

Type *passed_type(LLVMContext &context, const format::Parameter &parameter) {
  Type *plain = parameter.is_pointer() ? nullptr : plain_type(context, parameter.type);
  return plain ? plain : PointerType::getUnqual(context);
}

Value *call_c(IRBuilderBase &builder, const format::Function &function, ArrayRef<Value *> arguments, Value *result) {
  if (!function.thunk.empty()) return call_through_thunk(builder, function, arguments, result);
  // A function that this side lacks is declared, for the link to report.
  Type *plain = plain_type(builder.getContext(), function.result);
  Function *callee = builder.GetInsertBlock()->getModule()->getFunction(function.name);
  if (!callee) return call_named(builder, function.name, plain ? plain : builder.getVoidTy(), arguments);
  SmallVector<Value *> converted(arguments);
  for (auto [value, parameter] : zip(converted, callee->args()))
    if (parameter.getType()->isIntegerTy(1)) value = builder.CreateIsNotNull(value);
  CallInst *call = builder.CreateCall(callee, converted);
  call->setAttributes(callee->getAttributes().removeFnAttributes(builder.getContext()));
  return call->getType()->isIntegerTy(1) ? builder.CreateZExt(call, builder.getInt8Ty()) : call;
}

Function *make_item(Module &module, const format::Function &entry) {
  // -fsanitize=bounds makes the items early, to add its checks to them.
  if (Function *checked = module.getFunction("__oclkit_item." + entry.name)) return checked;
  IRBuilder<> builder(module.getContext());
  SmallVector<Type *> types;
  for (const format::Parameter &parameter : entry.parameters)
    types.push_back(parameter.role == format::Role::index ? builder.getInt64Ty()
                                                          : passed_type(module.getContext(), parameter));
  Function *item = start_function(builder, module, "__oclkit_item." + entry.name, types);
  SmallVector<Value *> arguments;
  for (const auto &[parameter, argument] : zip(entry.parameters, item->args())) {
    argument.setName(parameter.name);
    arguments.push_back(&argument);
    if (parameter.role == format::Role::index)
      arguments.back() = narrow_index(builder, argument, parameter.type);
    else if (argument.getType()->isPointerTy() && parameter.role != format::Role::buffer)
      argument.addAttr(Attribute::NoAlias);
  }
  call_c(builder, entry, arguments, nullptr);

  // A Fortran kernel has no function of its own name.
  Function *code = module.getFunction(entry.prototyped || entry.thunk.empty() ? entry.name : entry.thunk);
  if (!code || code->isDeclaration()) return item;
  inherit_context(*item, *code);
  for (const std::string &name : {entry.name, entry.thunk})
    for (CallInst *call : calls_to(module, name))
      if (!code->hasOptNone() && call->getFunction()->getName().starts_with("__oclkit_"))
        call->addFnAttr(Attribute::AlwaysInline);
  return item;
}

} // namespace oclcc
