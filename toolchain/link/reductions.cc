#include "link/reductions.hpp"

#include "link/join.hpp"

namespace oclcc {

using format::Role;
using format::TypeKind;

Type *Reduction::type(const Module &module) const {
  LLVMContext &context = module.getContext();
  if (Type *plain = plain_type(context, scalar)) return plain;
  if (scalar.is_integer()) return IntegerType::get(context, scalar.size * 8);
  const bool x87 = scalar.name == "long double" && Triple(module.getTargetTriple()).isX86();
  return x87 ? Type::getX86_FP80Ty(context) : Type::getFP128Ty(context);
}

Constant *Reduction::identity(const Module &module) const {
  Type *number = type(module);
  if (role == Role::sum) return Constant::getNullValue(number);
  if (nans == format::Nans::skipped) return ConstantFP::getNaN(number);
  if (number->isFloatingPointTy()) return ConstantFP::getInfinity(number, role == Role::max);
  if (scalar.kind == TypeKind::bool_ || is_truth) return ConstantInt::get(number, role == Role::min);
  const unsigned bits = number->getIntegerBitWidth();
  if (scalar.kind == TypeKind::unsigned_)
    return ConstantInt::get(number, role == Role::min ? APInt::getMaxValue(bits) : APInt::getZero(bits));
  return ConstantInt::get(number, role == Role::min ? APInt::getSignedMaxValue(bits) : APInt::getSignedMinValue(bits));
}

Value *Reduction::combine(IRBuilderBase &builder, Value *a, Value *b) const {
  const bool real = a->getType()->isFPOrFPVectorTy();
  if (role == Role::sum && scalar.kind != TypeKind::bool_)
    return real ? builder.CreateFAdd(a, b) : builder.CreateAdd(a, b);
  const auto less = real ? CmpInst::FCMP_OLT : scalar.kind == TypeKind::signed_ ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT;
  Value *takes_b = role == Role::min ? builder.CreateCmp(less, b, a) : builder.CreateCmp(less, a, b);
  if (real && nans != format::Nans::kept) {
    Value *tested = nans == format::Nans::propagated ? b : a;
    takes_b = builder.CreateOr(takes_b, builder.CreateFCmpUNO(tested, tested));
  }
  return builder.CreateSelect(takes_b, b, a);
}

Value *Reduction::element(IRBuilderBase &builder, Value *array, Value *index) const {
  return builder.CreateInBoundsGEP(type(*builder.GetInsertBlock()->getModule()), array, index);
}

Value *Reduction::start(IRBuilderBase &builder) const {
  const Module &module = *builder.GetInsertBlock()->getModule();
  Value *array = allocate(builder, ArrayType::get(type(module), count), "partial");
  emit_loop(builder, builder.getInt64(count),
            [&](Value *i) { builder.CreateStore(identity(module), element(builder, array, i)); });
  return array;
}

void Reduction::merge(IRBuilderBase &builder, Value *target, Value *source) const {
  Type *number = type(*builder.GetInsertBlock()->getModule());
  emit_loop(builder, builder.getInt64(count), [&](Value *i) {
    Value *address = element(builder, target, i);
    Value *held = builder.CreateLoad(number, address);
    builder.CreateStore(combine(builder, held, builder.CreateLoad(number, element(builder, source, i))), address);
  });
}

std::vector<Reduction> reductions_of(const std::vector<format::Parameter> &parameters) {
  std::vector<Reduction> reductions;
  for (const auto &[position, parameter] : enumerate(parameters)) {
    if (!parameter.is_reduction()) continue;
    const bool complex = parameter.type.kind == TypeKind::complex;
    reductions.push_back({static_cast<unsigned>(position), parameter.role,
                          complex ? parameter.type.element[0] : parameter.type, parameter.count * (complex ? 2 : 1),
                          partial_size(reductions), parameter.nans, parameter.is_truth});
  }
  return reductions;
}

std::uint64_t partial_size(ArrayRef<Reduction> reductions) {
  return reductions.empty() ? 0 : alignTo(reductions.back().offset + reductions.back().size(), 16);
}

} // namespace oclcc
