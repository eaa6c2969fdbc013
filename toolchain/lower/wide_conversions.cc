// Removes division of integers wider than 64 bits, and their conversion to and from floating point. A host calls its
// compiler's library for these.
#include "lower/passes.hpp"

#include <llvm/Transforms/Utils/IntegerDivision.h>

namespace oclcc {
namespace {

bool is_wide_type(const Type *type) { return type->isIntegerTy() && type->getIntegerBitWidth() > 64; }

/// Keeps the top 64 bits, the lowest of which notes whether any were dropped, so that the one rounding is right.
Value *unsigned_to_real(IRBuilderBase &builder, Value *number, Type *real) {
  Type *type = number->getType();
  Value *leading = builder.CreateBinaryIntrinsic(Intrinsic::ctlz, number, builder.getFalse());
  Value *dropped = builder.CreateBinaryIntrinsic(Intrinsic::usub_sat, builder.getInt32(type->getIntegerBitWidth() - 64),
                                                 builder.CreateTrunc(leading, builder.getInt32Ty()));
  Value *shift = builder.CreateZExt(dropped, type);
  Value *top = builder.CreateLShr(number, shift);
  Value *inexact = builder.CreateICmpNE(builder.CreateShl(top, shift), number);
  top = builder.CreateOr(builder.CreateTrunc(top, builder.getInt64Ty()),
                         builder.CreateZExt(inexact, builder.getInt64Ty()));
  return builder.CreateIntrinsic(Intrinsic::ldexp, {real, builder.getInt32Ty()},
                                 {builder.CreateUIToFP(top, real), dropped});
}

/// Shifts the significand into place.
Value *real_to_unsigned(IRBuilderBase &builder, Value *number, Type *type) {
  const fltSemantics &semantics = number->getType()->getFltSemantics();
  const unsigned fraction = APFloat::semanticsPrecision(semantics) - 1;
  Value *bits = builder.CreateBitCast(builder.CreateUnaryIntrinsic(Intrinsic::fabs, number),
                                      builder.getIntNTy(number->getType()->getScalarSizeInBits()));
  bits = builder.CreateZExt(bits, builder.getInt64Ty());
  Value *exponent = builder.CreateSub(builder.CreateLShr(bits, fraction),
                                      builder.getInt64(APFloat::semanticsMaxExponent(semantics) + fraction));
  const std::uint64_t one = std::uint64_t{1} << fraction;
  Value *significand = builder.CreateOr(builder.CreateAnd(bits, one - 1), one);
  Value *down = builder.CreateBinaryIntrinsic(Intrinsic::umin, builder.CreateNeg(exponent), builder.getInt64(63));
  return builder.CreateSelect(
      builder.CreateIsNeg(exponent), builder.CreateZExt(builder.CreateLShr(significand, down), type),
      builder.CreateShl(builder.CreateZExt(significand, type), builder.CreateZExt(exponent, type)));
}

Value *convert(CastInst &cast) {
  IRBuilder<> builder(&cast);
  Value *source = cast.getOperand(0);
  Type *type = cast.getType();
  if (isa<UIToFPInst>(cast)) return unsigned_to_real(builder, source, type);
  if (isa<SIToFPInst>(cast)) {
    Value *size =
        unsigned_to_real(builder, builder.CreateBinaryIntrinsic(Intrinsic::abs, source, builder.getFalse()), type);
    return builder.CreateSelect(builder.CreateIsNeg(source), builder.CreateFNeg(size), size);
  }
  Value *size = real_to_unsigned(builder, source, type);
  return builder.CreateSelect(builder.CreateFCmpOLT(source, ConstantFP::getZero(source->getType())),
                              builder.CreateNeg(size), size);
}

/// The long division is a function of its own, since each copy takes hundreds of instructions.
Function *division_function(Module &module, const BinaryOperator &example) {
  Type *type = example.getType();
  const std::string name = ("__oclkit_" + Twine(example.getOpcodeName()) + Twine(type->getIntegerBitWidth())).str();
  if (Function *known = module.getFunction(name)) return known;
  Function *function =
      Function::Create(FunctionType::get(type, {type, type}, false), GlobalValue::InternalLinkage, name, module);
  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "start", function));
  auto *division =
      cast<BinaryOperator>(builder.CreateBinOp(example.getOpcode(), function->getArg(0), function->getArg(1)));
  builder.CreateRet(division);
  if (is_contained({Instruction::UDiv, Instruction::SDiv}, example.getOpcode()))
    expandDivision(division);
  else
    expandRemainder(division);
  return function;
}

} // namespace

void lower_wide_conversions(Module &module) {
  for (CastInst *cast : all_of_kind<CastInst>(module))
    if (isa<UIToFPInst, SIToFPInst, FPToUIInst, FPToSIInst>(cast) &&
        (is_wide_type(cast->getSrcTy()) || is_wide_type(cast->getDestTy())))
      replace(cast, convert(*cast));
}

void lower_wide_division(Module &module) {
  for (BinaryOperator *operation : all_of_kind<BinaryOperator>(module))
    if (operation->isIntDivRem() && is_wide_type(operation->getType()))
      replace(operation, IRBuilder<>(operation).CreateCall(division_function(module, *operation),
                                                           {operation->getOperand(0), operation->getOperand(1)}));
}

} // namespace oclcc
