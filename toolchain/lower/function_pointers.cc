// Removes the addresses of functions and labels. Each becomes a small number, and each indirect call or goto a switch.
// Afterwards every call is direct, and has its callee's type.
#include "format/abi.h"
#include "lower/passes.hpp"

namespace oclcc {
namespace {

/// The optimiser may have assumed that addresses are aligned.
constexpr std::uint64_t number_step = 16;

ConstantInt *number_of(LLVMContext &context, size_t position) {
  return ConstantInt::get(Type::getInt64Ty(context), (position + 1) * number_step);
}

void lower_computed_gotos(Function &function) {
  DenseMap<BasicBlock *, ConstantInt *> numbers;
  for (BasicBlock &block : function)
    if (BlockAddress *address = BlockAddress::lookup(&block)) {
      ConstantInt *number = number_of(function.getContext(), numbers.size());
      numbers[&block] = number;
      address->replaceAllUsesWith(ConstantExpr::getIntToPtr(number, address->getType()));
      address->destroyConstant();
    }
  for (IndirectBrInst *jump : all_of_kind<IndirectBrInst>(function)) {
    IRBuilder<> builder(jump);
    BasicBlock *nowhere = BasicBlock::Create(function.getContext(), "nowhere", &function);
    IRBuilder<>(nowhere).CreateUnreachable();
    SwitchInst *choice =
        builder.CreateSwitch(builder.CreatePtrToInt(jump->getAddress(), builder.getInt64Ty()), nowhere);
    for (BasicBlock *label : jump->successors())
      if (ConstantInt *number = numbers.lookup(label);
          number && choice->findCaseValue(number) == choice->case_default())
        choice->addCase(number, label);
      else
        label->removePredecessor(jump->getParent(), true);
    jump->eraseFromParent();
  }
}

/// What a register would hold if one side of a call took it for another type.
Value *reinterpret(IRBuilderBase &builder, Value *value, Type *type) {
  if (value && value->getType() == type) return value;
  if (!value || !value->getType()->isIntOrPtrTy() || !type->isIntOrPtrTy()) return Constant::getNullValue(type);
  if (value->getType()->isPointerTy()) value = builder.CreatePtrToInt(value, builder.getInt64Ty());
  return type->isPointerTy() ? builder.CreateIntToPtr(builder.CreateSExtOrTrunc(value, builder.getInt64Ty()), type)
                             : builder.CreateSExtOrTrunc(value, type);
}

Value *call_as(IRBuilderBase &builder, Function &callee, ArrayRef<Value *> given, Type *result) {
  SmallVector<Value *> arguments(given);
  if (!callee.isVarArg() || arguments.size() < callee.arg_size()) arguments.resize(callee.arg_size());
  for (const auto &[argument, parameter] : zip(arguments, callee.args()))
    argument = reinterpret(builder, argument, parameter.getType());
  Value *call = builder.CreateCall(&callee, arguments);
  return result->isVoidTy() ? nullptr : reinterpret(builder, call, result);
}

bool may_be_called_as(const Function &function, const CallInst &call) {
  if (function.isVarArg() ? function.arg_size() > call.arg_size() : function.arg_size() != call.arg_size())
    return false;
  const bool result_fits = call.getType() == function.getReturnType() || call.getType()->isVoidTy();
  return result_fits && all_of(function.args(), [&](const Argument &parameter) {
           return parameter.getType() == call.getArgOperand(parameter.getArgNo())->getType();
         });
}

/// One function serves all the indirect calls of a type, so the code grows with calls plus targets.
Function *make_dispatcher(FunctionType *type, CallInst &example, ArrayRef<Function *> targets) {
  LLVMContext &context = type->getContext();
  Function *dispatcher = Function::Create(type, GlobalValue::InternalLinkage, "call_pointer", example.getModule());
  const SmallVector<Value *> parameters(make_pointer_range(dispatcher->args()));
  IRBuilder<> builder(BasicBlock::Create(context, "start", dispatcher));
  BasicBlock *unknown = BasicBlock::Create(context, "unknown", dispatcher);
  SwitchInst *choice = builder.CreateSwitch(builder.CreatePtrToInt(parameters[0], builder.getInt64Ty()), unknown);
  for (const auto &[position, target] : enumerate(targets)) {
    if (!may_be_called_as(*target, example)) continue;
    builder.SetInsertPoint(BasicBlock::Create(context, target->getName(), dispatcher));
    choice->addCase(number_of(context, position), builder.GetInsertBlock());
    builder.CreateRet(call_as(builder, *target, ArrayRef(parameters).drop_front(), type->getReturnType()));
  }
  builder.SetInsertPoint(unknown);
  emit_fault(builder, OCLKIT_FAULT_BAD_CALL);
  builder.CreateUnreachable();
  return dispatcher;
}

} // namespace

void lower_function_pointers(Module &module) {
  for (Function &function : module) lower_computed_gotos(function);
  SmallVector<Function *> targets;
  for (Function &function : module) {
    function.removeDeadConstantUsers();
    if (all_of(function.uses(), is_callee)) continue;
    Constant *number = ConstantExpr::getIntToPtr(number_of(module.getContext(), targets.size()), function.getType());
    function.replaceUsesWithIf(number, [](const Use &use) { return !is_callee(use); });
    targets.push_back(&function);
  }
  DenseMap<FunctionType *, Function *> dispatchers;
  for (CallInst *call : all_of_kind<CallInst>(module)) {
    if (call->getCalledFunction()) continue;
    IRBuilder<> builder(call);
    SmallVector<Value *> arguments(call->args());
    if (Function *callee = callee_of(*call)) {
      replace(call, call_as(builder, *callee, arguments, call->getType()));
      continue;
    }
    arguments.insert(arguments.begin(), call->getCalledOperand());
    auto *type =
        FunctionType::get(call->getType(), map_to_vector(arguments, [](Value *v) { return v->getType(); }), false);
    Function *&dispatcher = dispatchers[type];
    if (!dispatcher) dispatcher = make_dispatcher(type, *call, targets);
    replace(call, builder.CreateCall(dispatcher, arguments));
  }
}

} // namespace oclcc
