// The specialised copy of a kernel, for launches that meet the conditions of format::Variant::fast_symbol. It has
// `restrict`, and 32-bit indices and offsets, as hand-written code has: on a GPU, 64-bit arithmetic is slow.
#include "tune/passes.hpp"

#include <numeric>

namespace oclcc::tune {
namespace {

constexpr const char *copy_suffix = ".fast";

void narrow_indices(Function &copy) {
  for (CallInst *call : all_of_kind<CallInst>(copy)) {
    if (builtin_name(*call) != "index") continue;
    IRBuilder<> builder(call);
    Type *narrow = builder.getInt32Ty();
    auto *begin = cast<Argument>(call->getArgOperand(1));
    Value *index = builder.CreateNSWAdd(call_builtin(builder, "get_global_id", narrow, {call->getArgOperand(0)}),
                                        builder.CreateTrunc(begin, narrow));
    for (User *user : to_vector(call->users())) {
      builder.SetInsertPoint(cast<Instruction>(user));
      auto *guard = dyn_cast<ICmpInst>(user);
      if (Argument *end = copy.getArg(begin->getArgNo() + 1); guard && guard->getOperand(1) == end)
        replace(guard, builder.CreateICmp(guard->getPredicate(), index, builder.CreateTrunc(end, narrow)));
      else if (isa<SIToFPInst>(user))
        user->setOperand(0, index);
    }
    builder.SetInsertPoint(call);
    replace(call, builder.CreateSExt(index, call->getType()));
  }
}

/// The low 32 bits of a number, computed in 32 bits as far as that is possible.
Value *low_half(IRBuilderBase &builder, Value *number, unsigned depth = 0) {
  if (isa<SExtInst, ZExtInst>(number) && cast<CastInst>(number)->getSrcTy()->isIntegerTy(32))
    return cast<CastInst>(number)->getOperand(0);
  const auto *operation = dyn_cast<BinaryOperator>(number);
  if (!operation || depth > 6 || !number->getType()->isIntegerTy(64) ||
      !is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul}, operation->getOpcode()))
    return builder.CreateSExtOrTrunc(number, builder.getInt32Ty());
  Value *left = low_half(builder, operation->getOperand(0), depth + 1);
  return builder.CreateBinOp(operation->getOpcode(), left, low_half(builder, operation->getOperand(1), depth + 1));
}

/// An access stays inside its buffer, whose size fits 31 bits, so the offset's low half is all of it.
void narrow_offset(Use &address, const Argument *state) {
  constexpr std::int64_t max_fixed = 1 << 20;
  auto *access = cast<Instruction>(address.getUser());
  SmallVector<GEPOperator *> steps;
  Value *base = address;
  for (; isa<GEPOperator>(base); base = steps.back()->getPointerOperand()) steps.push_back(cast<GEPOperator>(base));
  const auto *buffer = dyn_cast<AddrSpaceCastInst>(base);
  if (!buffer || !isa<Argument>(buffer->getOperand(0)) || buffer->getOperand(0) == state) return;
  OffsetTerms terms;
  APInt fixed(64, 0);
  for (const GEPOperator *step : reverse(steps))
    if (!step->collectOffset(access->getDataLayout(), 64, terms, fixed)) return;
  if (terms.empty() || fixed.abs().sgt(max_fixed) || (terms.size() == 1 && !isa<BinaryOperator>(terms.front().first)))
    return;

  std::int64_t unit = 0;
  for (const auto &term : terms) unit = std::gcd(unit, term.second.getSExtValue());
  if (unit == 0) return;
  IRBuilder<> builder(access);
  Value *sum = nullptr;
  for (const auto &[index, scale] : terms) {
    Value *term = low_half(builder, index);
    if (scale != unit) term = builder.CreateMul(term, builder.getInt(scale.sdiv(unit).trunc(32)));
    sum = sum ? builder.CreateAdd(sum, term) : term;
  }
  Value *element =
      builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), unit), base, builder.CreateSExt(sum, builder.getInt64Ty()));
  address.set(fixed.isZero() ? element : builder.CreatePtrAdd(element, builder.getInt(fixed)));
}

} // namespace

Function *specialized_copy(Function &kernel) {
  return kernel.getParent()->getFunction(kernel.getName().str() + copy_suffix);
}

void specialize(Function &kernel) {
  ValueToValueMapTy map;
  Function *copy = CloneFunction(&kernel, map);
  copy->setName(kernel.getName() + copy_suffix);
  for (Argument &parameter : copy->args())
    if (parameter.getType()->isPointerTy() && !parameter.hasByValAttr()) parameter.addAttr(Attribute::NoAlias);
  narrow_indices(*copy);
  forward_stores(*copy);
  // In a loop, code generators already turn an offset into a pointer that advances.
  const LoopInfo loops{DominatorTree(*copy)};
  const Argument *state = copy->hasFnAttribute(root::state) ? copy->getArg(copy->arg_size() - 1) : nullptr;
  for (Instruction *access : all_of_kind(*copy))
    if (isa<LoadInst, StoreInst>(access) && !loops.getLoopFor(access->getParent()))
      narrow_offset(access->getOperandUse(isa<StoreInst>(access) ? 1 : 0), state);
}

} // namespace oclcc::tune
