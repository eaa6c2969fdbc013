// Removes loads, stores and atomics through flat pointers. Each becomes a call of a small function that looks at the
// pointer's tag, and tries only the spaces that ever become flat in this module. Where the builtin `one_space`
// holds, as it does on a CPU, the function only clears the tag.
#include "lower/passes.hpp"

#include <llvm/IR/NoFolder.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace oclcc {
namespace {

Use *address_of(Instruction &instruction) {
  if (isa<StoreInst>(instruction)) return &instruction.getOperandUse(1);
  return isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction) ? &instruction.getOperandUse(0) : nullptr;
}

std::set<unsigned> tagged_spaces(Module &module) {
  std::set<unsigned> spaces;
  for (const AddrSpaceCastInst *cast : all_of_kind<AddrSpaceCastInst>(module))
    if (tag_of(cast->getSrcAddressSpace()) != 0 && !all_of(cast->users(), IsaPred<ICmpInst>))
      spaces.insert(cast->getSrcAddressSpace());
  return spaces;
}

/// The same for accesses that one function can serve.
std::string accessor_name(const Instruction &access) {
  std::string name = "flat_";
  raw_string_ostream out(name);
  out << (access.isVolatile() ? "volatile_" : "") << access.getOpcodeName() << "_";
  if (const auto *load = dyn_cast<LoadInst>(&access);
      load && is_loaded_as_bytes(load->getType(), load->getAlign(), load->isVolatile()))
    out << "misaligned_";
  if (const auto *update = dyn_cast<AtomicRMWInst>(&access))
    out << AtomicRMWInst::getOperationName(update->getOperation()) << "_";
  out << *(isa<LoadInst>(access) ? &access : access.getOperand(isa<StoreInst>(access) ? 0 : 1))->getType();
  return name;
}

Function *make_accessor(Instruction &example, const std::string &name, const std::set<unsigned> &spaces) {
  LLVMContext &context = example.getContext();
  const auto types = map_to_vector(example.operand_values(), [](Value *operand) { return operand->getType(); });
  Function *accessor = Function::Create(FunctionType::get(example.getType(), types, false),
                                        GlobalValue::InternalLinkage, name, example.getModule());
  Value *pointer = accessor->getArg(address_of(example)->getOperandNo());
  pointer->setName("pointer");
  IRBuilder<> builder(BasicBlock::Create(context, "start", accessor));
  Value *bits = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
  const auto access_in = [&](unsigned space, Value *pointer) {
    Instruction *access = example.clone();
    access->dropUnknownNonDebugMetadata();
    for (Argument &parameter : accessor->args()) access->setOperand(parameter.getArgNo(), &parameter);
    address_of(*access)->set(builder.CreateAddrSpaceCast(pointer, builder.getPtrTy(space)));
    builder.Insert(access)->setDebugLoc({});
    builder.CreateRet(access->getType()->isVoidTy() ? nullptr : access);
  };
  const auto branch = [&](Value *condition, function_ref<void()> emit) {
    BasicBlock *match = BasicBlock::Create(context, "match", accessor),
               *other = BasicBlock::Create(context, "other", accessor);
    builder.CreateCondBr(condition, match, other);
    builder.SetInsertPoint(match);
    emit();
    builder.SetInsertPoint(other);
  };
  branch(call_builtin(builder, "one_space", builder.getInt1Ty()), [&] {
    Value *untagged = builder.CreateAnd(bits, maskTrailingOnes<std::uint64_t>(tag_shift));
    access_in(global_space, builder.CreateIntToPtr(untagged, pointer->getType()));
  });
  for (const unsigned space : spaces)
    if (space != constant_space || isa<LoadInst>(example))
      branch(has_tag(builder, bits, space), [&] { access_in(space, pointer); });
  access_in(global_space, pointer);
  return accessor;
}

} // namespace

Value *has_tag(IRBuilderBase &builder, Value *address, unsigned space) {
  // No tag flips the highest bit, so that one tells what the others were.
  Value *tag = builder.CreateLShr(builder.CreateXor(address, builder.CreateAShr(address, 63)), tag_shift, "tag");
  return builder.CreateICmpEQ(tag, builder.getInt64(tag_of(space)));
}

void lower_flat_accesses(Module &module) {
  for (CallInst *test : all_of_kind<CallInst>(module))
    if (IRBuilder<> builder(test); builtin_name(*test) == "is_private")
      replace(test, has_tag(builder, test->getArgOperand(0), private_space));
  const std::set<unsigned> spaces = tagged_spaces(module);
  StringMap<Function *> accessors;
  for (Instruction *access : all_of_kind(module)) {
    Use *address = address_of(*access);
    if (!address || address->get()->getType()->getPointerAddressSpace() != flat_space) continue;
    IRBuilder<NoFolder> builder(access);
    if (spaces.empty()) {
      address->set(builder.CreateAddrSpaceCast(*address, builder.getPtrTy(global_space)));
      continue;
    }
    const std::string name = accessor_name(*access);
    Function *&accessor = accessors[name];
    if (!accessor) accessor = make_accessor(*access, name, spaces);
    replace(access, builder.CreateCall(accessor, SmallVector<Value *>(access->operand_values())));
  }
  // OpenCL C has no atomics on private memory, which needs none; and no store to a constant, which C leaves undefined.
  for (Instruction *access : all_of_kind(module)) {
    const Use *address = address_of(*access);
    const unsigned space = address ? address->get()->getType()->getPointerAddressSpace() : flat_space;
    if (space == constant_space && !isa<LoadInst>(access))
      replace(access, access->getType()->isVoidTy() ? nullptr : PoisonValue::get(access->getType()));
    else if (space == private_space && isa<AtomicRMWInst>(access))
      lowerAtomicRMWInst(cast<AtomicRMWInst>(access));
    else if (space == private_space && isa<AtomicCmpXchgInst>(access))
      lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(access));
  }
}

} // namespace oclcc
