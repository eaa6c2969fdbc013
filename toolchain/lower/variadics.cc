// Removes variadic functions. The caller packs the extra arguments into a block and passes its address, which is all
// that the neutral target's va_list holds. clang has already expanded va_arg to read 8-byte slots from there.
#include "lower/passes.hpp"

namespace oclcc {
namespace {

void pack_arguments(CallInst &call, Function &callee) {
  const DataLayout &layout = callee.getDataLayout();
  IRBuilder<> builder(&call);
  const unsigned fixed = callee.arg_size() - 1;
  SmallVector<std::pair<Value *, std::uint64_t>> slots;
  std::uint64_t size = 0;
  for (Value *argument : drop_begin(call.args(), fixed)) {
    if (argument->getType()->isIntegerTy(32)) argument = builder.CreateSExt(argument, builder.getInt64Ty());
    size = alignTo(size, std::max(Align(8), layout.getABITypeAlign(argument->getType())));
    slots.emplace_back(argument, size);
    size += layout.getTypeAllocSize(argument->getType());
  }
  Value *block = allocate(builder, alignTo(size + 1, 8), Align(16), "arguments");
  for (const auto &[argument, offset] : slots)
    builder.CreateAlignedStore(argument, byte_offset(builder, block, offset), Align(8));
  SmallVector<Value *> arguments(call.arg_begin(), call.arg_begin() + fixed);
  arguments.push_back(block);
  replace(&call, builder.CreateCall(&callee, arguments));
}

} // namespace

void lower_variadics(Module &module) {
  for (Function &original : make_early_inc_range(module)) {
    if (!original.isVarArg() || original.isDeclaration()) continue;
    Function *function = append_parameters(original, {PointerType::getUnqual(module.getContext())});
    for (VAStartInst *start : all_of_kind<VAStartInst>(*function))
      replace(start, IRBuilder<>(start).CreateStore(function->getArg(function->arg_size() - 1), start->getArgList()));
    for (User *user : to_vector(function->users())) pack_arguments(*cast<CallInst>(user), *function);
  }
  for (VACopyInst *copy : all_of_kind<VACopyInst>(module)) {
    IRBuilder<> builder(copy);
    replace(copy, builder.CreateStore(builder.CreateLoad(builder.getPtrTy(), copy->getSrc()), copy->getDest()));
  }
}

} // namespace oclcc
