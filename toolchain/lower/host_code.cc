// Removes what ties IR to the host and glibc: arguments on the stack, the form of va_list, and the library's inner
// names. Afterwards the IR can join the neutral side. It keeps the host's layouts, and its way of passing small
// structs.
#include "lower/passes.hpp"
#include "support/host.hpp"
#include "support/object.hpp"

namespace oclcc {
namespace {

/// The host's va_list: the offsets that say that no argument is left in registers, and where the others are.
struct ListLayout {
  std::uint64_t offsets, no_registers_left, stack_area, size;
};
constexpr ListLayout x86_list{0, std::uint64_t{304} << 32 | 48, 8, 24}, arm_list{24, 0, 0, 32};

void copy_arguments(CallBase &call) {
  const DataLayout &layout = call.getDataLayout();
  IRBuilder<> builder(&call);
  for (unsigned position = 0; position < call.arg_size(); ++position) {
    if (!call.isByValArgument(position)) continue;
    Type *type = call.getParamByValType(position);
    const Align align = call.getParamAlign(position).value_or(layout.getABITypeAlign(type));
    const std::uint64_t size = layout.getTypeAllocSize(type);
    AllocaInst *copy = allocate(builder, alignTo(size, 16), std::max(align, Align(8)));
    builder.CreateMemCpy(copy, align, call.getArgOperand(position), align, size);
    call.setArgOperand(position, copy);
    call.setAttributes(call.getAttributes().removeParamAttributes(call.getContext(), position));
    if (position < call.getFunctionType()->getNumParams()) continue;
    Type *word = builder.getIntNTy(align > 8 ? 128 : 64);
    call.setArgOperand(position, builder.CreateLoad(ArrayType::get(word, divideCeil(size, align > 8 ? 16 : 8)), copy));
  }
}

bool takes_argument_list(const Function &function) {
  return is_contained({"vprintf", "vfprintf", "vsprintf", "vsnprintf", "vasprintf", "vsscanf"}, function.getName());
}

/// Only direct calls of the libc are adapted to its conventions, so a pointer gets a function that makes such a call.
void forward_pointers(Module &module) {
  const auto is_group = [](const Type *type) { return type->isAggregateType() || type->isVectorTy(); };
  for (Function &function : make_early_inc_range(module)) {
    // A function with C++'s linkage has the host's conventions, and a complex double is passed as two numbers.
    if (!function.isDeclaration() || function.isVarArg() || function.getName().starts_with("_Z") ||
        all_of(function.uses(), is_callee) ||
        !(takes_argument_list(function) || any_of(function.getFunctionType()->subtypes(), is_group) ||
          is_contained({"cabs", "carg", "creal", "cimag"}, function.getName())))
      continue;
    Function *forwarder = Function::Create(function.getFunctionType(), GlobalValue::LinkOnceODRLinkage,
                                           "__oclkit_forward_" + function.getName(), module);
    function.replaceUsesWithIf(forwarder, [](const Use &use) { return !is_callee(use); });
    IRBuilder<> builder(BasicBlock::Create(module.getContext(), "start", forwarder));
    Value *result = builder.CreateCall(&function, SmallVector<Value *>(make_pointer_range(forwarder->args())));
    builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
  }
}

/// The neutral side's va_list is a pointer to the arguments, and becomes the host's pointer to those on the stack.
void adopt_argument_lists(Module &module) {
  const auto [offsets, no_registers_left, stack_area, list_size] = host().isAArch64() ? arm_list : x86_list;
  for (CallBase *call : all_of_kind<CallBase>(module)) {
    const Function *callee = callee_of(*call);
    if (!callee || !callee->isDeclaration()) continue;
    IRBuilder<> builder(call);
    if (isa<VAStartInst>(call)) {
      builder.CreateStore(builder.getInt64(no_registers_left), byte_offset(builder, call->getArgOperand(0), offsets));
      call->setArgOperand(0, byte_offset(builder, call->getArgOperand(0), stack_area));
    } else if (auto *copy = dyn_cast<VACopyInst>(call)) {
      replace(copy, builder.CreateMemCpy(copy->getDest(), Align(8), copy->getSrc(), Align(8), list_size));
    } else if (takes_argument_list(*callee)) {
      Use &list = call->getArgOperandUse(call->arg_size() - 1);
      list.set(builder.CreateLoad(builder.getPtrTy(), byte_offset(builder, list, stack_area)));
    }
  }
}

void define_constant(Module &module, StringRef name, function_ref<Constant *(Type *)> value) {
  GlobalVariable *variable = module.getNamedGlobal(name);
  if (!variable || !variable->isDeclaration()) return;
  variable->setInitializer(value(variable->getValueType()));
  variable->setConstant(true);
  variable->setLinkage(GlobalValue::InternalLinkage);
}

void use_device_libc(Module &module) {
  IRBuilder<> builder(module.getContext());
  for (Function &function : make_early_inc_range(module)) {
    StringRef name = function.getName();
    if (!function.isDeclaration() || !(name.consume_front("__isoc99_") || name.consume_front("__isoc23_"))) continue;
    function.replaceAllUsesWith(module.getOrInsertFunction(name.str(), function.getFunctionType()).getCallee());
    function.eraseFromParent();
  }
  for (CallInst *call : calls_to(module, "__errno_location")) {
    auto *number = cast<GlobalVariable>(module.getOrInsertGlobal("__oclkit_errno", builder.getInt32Ty()));
    number->setThreadLocal(true);
    builder.SetInsertPoint(call);
    replace(call, builder.CreateThreadLocalAddress(number));
  }
  if (Function *function = module.getFunction("__errno_location"); function && function->use_empty())
    function->eraseFromParent();
  // As in the device's <stdio.h>.
  for (const auto &[name, number] : {std::pair{"stdin", 1}, {"stdout", 2}, {"stderr", 3}})
    define_constant(module, name, [&, number = number](Type *type) {
      return ConstantExpr::getIntToPtr(builder.getInt64(number), type);
    });
  define_constant(module, "__libc_single_threaded", Constant::getNullValue);
}

} // namespace

void adopt_host_code(Module &module) {
  use_device_libc(module);
  forward_pointers(module);
  adopt_argument_lists(module);
  for (CallBase *call : all_of_kind<CallBase>(module)) copy_arguments(*call);
  for (Function &function : module)
    for (Argument &parameter : function.args()) parameter.removeAttr(Attribute::ByVal);
  module.setTargetTriple(triple_argument(neutral_triple));
  module.setDataLayout("e-m:e-p:64:64-i64:64-i128:128-n32:64-S128");
}

} // namespace oclcc
