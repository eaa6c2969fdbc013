// Removes the intrinsics, other than those on integers and memory, that are not a device's libm functions.
#include "format/abi.h"
#include "lower/passes.hpp"

namespace oclcc {
namespace {

Value *test_class(IRBuilderBase &builder, Value *number, unsigned classes) {
  const fltSemantics &semantics = number->getType()->getFltSemantics();
  Value *bits = builder.CreateBitCast(number, builder.getIntNTy(number->getType()->getScalarSizeInBits()));
  const APInt sign = APFloat::getZero(semantics, true).bitcastToAPInt();
  const APInt infinity = APFloat::getInf(semantics).bitcastToAPInt();
  const APInt normal = APFloat::getSmallestNormalized(semantics).bitcastToAPInt();
  const APInt quiet = APFloat::getQNaN(semantics).bitcastToAPInt();
  const APInt zero = APInt::getZero(sign.getBitWidth());
  // Each class of each sign is one interval of the bits.
  const std::tuple<unsigned, unsigned, APInt, APInt> intervals[] = {
      {fcPosZero, fcNegZero, zero, zero + 1},       {fcPosSubnormal, fcNegSubnormal, zero + 1, normal},
      {fcPosNormal, fcNegNormal, normal, infinity}, {fcPosInf, fcNegInf, infinity, infinity + 1},
      {fcSNan, fcSNan, infinity + 1, quiet},        {fcQNan, fcQNan, quiet, sign}};
  Value *result = builder.getFalse();
  for (const auto &[positive, negative, low, high] : intervals) {
    if ((classes & (positive | negative)) == 0) continue;
    Value *tested = (classes & positive) == 0   ? builder.CreateXor(bits, sign)
                    : (classes & negative) == 0 ? bits
                                                : builder.CreateAnd(bits, ~sign);
    Value *inside = builder.CreateICmpULT(builder.CreateSub(tested, builder.getInt(low)), builder.getInt(high - low));
    result = builder.CreateOr(inside, result);
  }
  return result;
}

Value *round_to_integer(IRBuilderBase &builder, IntrinsicInst &call, Intrinsic::ID rounding) {
  return builder.CreateFPToSI(builder.CreateUnaryIntrinsic(rounding, call.getArgOperand(0)), call.getType());
}

/// The nearest integer that the type has, and 0 for a NaN.
Value *saturate(IRBuilderBase &builder, Value *number, IntegerType *type) {
  const unsigned bits = type->getBitWidth();
  const double limit = APInt::getSignedMinValue(bits).roundToDouble(false);
  Value *high = builder.CreateFCmpOGE(number, ConstantFP::get(number->getType(), limit));
  Value *low = builder.CreateFCmpOLE(number, ConstantFP::get(number->getType(), -limit));
  Value *unfit = builder.CreateOr(builder.CreateOr(high, low), builder.CreateFCmpUNO(number, number));
  Value *result =
      builder.CreateFPToSI(builder.CreateSelect(unfit, ConstantFP::get(number->getType(), 0), number), type);
  result = builder.CreateSelect(high, builder.getInt(APInt::getSignedMaxValue(bits)), result);
  return builder.CreateSelect(low, builder.getInt(APInt::getSignedMinValue(bits)), result);
}

/// By squaring, as the host does it, so that the bits are the same.
Value *integer_power(IRBuilderBase &builder, Value *base, Value *exponent) {
  Value *one = ConstantFP::get(base->getType(), 1), *result = one;
  const auto step = [&](Value *is_odd) {
    result = builder.CreateSelect(is_odd, builder.CreateFMul(result, base), result);
    base = builder.CreateFMul(base, base);
  };
  Value *is_negative = builder.CreateIsNeg(exponent);
  Value *bits = builder.CreateZExt(builder.CreateSelect(is_negative, builder.CreateNeg(exponent), exponent),
                                   builder.getInt64Ty());
  if (const auto *known = dyn_cast<ConstantInt>(bits)) {
    for (std::uint64_t rest = known->getZExtValue(); rest != 0; rest /= 2) step(builder.getInt1(rest % 2 != 0));
  } else {
    Value *product = allocate(builder, base->getType()), *square = allocate(builder, base->getType());
    builder.CreateStore(one, product);
    builder.CreateStore(base, square);
    Value *zeros = builder.CreateBinaryIntrinsic(Intrinsic::ctlz, bits, builder.getFalse());
    emit_loop(builder, builder.CreateSub(builder.getInt64(64), zeros), [&](Value *place) {
      result = builder.CreateLoad(one->getType(), product);
      base = builder.CreateLoad(one->getType(), square);
      step(builder.CreateTrunc(builder.CreateLShr(bits, place), builder.getInt1Ty()));
      builder.CreateStore(result, product);
      builder.CreateStore(base, square);
    });
    result = builder.CreateLoad(one->getType(), product);
  }
  return builder.CreateSelect(is_negative, builder.CreateFDiv(one, result), result);
}

/// Returns null to leave the call as it is.
Value *expand_rare(IRBuilderBase &builder, IntrinsicInst &call) {
  Value *first = call.arg_empty() ? nullptr : call.getArgOperand(0);
  switch (call.getIntrinsicID()) {
  case Intrinsic::annotation:
  case Intrinsic::arithmetic_fence:
  case Intrinsic::canonicalize:
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::ptr_annotation:
  case Intrinsic::threadlocal_address: return first;
  case Intrinsic::lround:
  case Intrinsic::llround: return round_to_integer(builder, call, Intrinsic::round);
  case Intrinsic::lrint:
  case Intrinsic::llrint: return round_to_integer(builder, call, Intrinsic::rint);
  case Intrinsic::fptosi_sat: return saturate(builder, first, cast<IntegerType>(call.getType()));
  case Intrinsic::powi: return integer_power(builder, first, call.getArgOperand(1));
  case Intrinsic::is_fpclass:
    return test_class(builder, first, cast<ConstantInt>(call.getArgOperand(1))->getZExtValue());
  case Intrinsic::minimum:
  case Intrinsic::maximum: {
    Value *second = call.getArgOperand(1);
    const Intrinsic::ID plain = call.getIntrinsicID() == Intrinsic::minimum ? Intrinsic::minnum : Intrinsic::maxnum;
    return builder.CreateSelect(builder.CreateFCmpUNO(first, second), ConstantFP::getNaN(call.getType()),
                                builder.CreateBinaryIntrinsic(plain, first, second));
  }
  case Intrinsic::ptrmask: {
    Value *address = builder.CreatePtrToInt(first, builder.getInt64Ty());
    return builder.CreatePtrAdd(first, builder.CreateSub(builder.CreateAnd(address, call.getArgOperand(1)), address));
  }
  default: return nullptr;
  }
}

} // namespace

bool is_supported_intrinsic(const Function &intrinsic) {
  static const StringSet<> families{
      "abs",     "annotation",   "arithmetic", "assume",      "bitreverse", "bswap",        "canonicalize", "ctlz",
      "ctpop",   "cttz",         "debugtrap",  "donothing",   "expect",     "experimental", "fmuladd",      "fptosi",
      "fshl",    "fshr",         "is",         "lifetime",    "llrint",     "llround",      "lrint",        "lround",
      "maximum", "memcpy",       "memmove",    "memset",      "minimum",    "objectsize",   "powi",         "prefetch",
      "ptr",     "ptrmask",      "sadd",       "scmp",        "sideeffect", "smax",         "smin",         "smul",
      "ssub",    "stackrestore", "stacksave",  "threadlocal", "trap",       "uadd",         "ucmp",         "umax",
      "umin",    "umul",         "usub",       "va_copy",     "va_end",     "va_start",     "vector"};
  const StringRef name = intrinsic.getName().split('.').second;
  if (name.starts_with("experimental.constrained")) return false;
  return families.contains(name.split('.').first) || !math_name(intrinsic).empty();
}

void lower_rare_intrinsics(Module &module) {
  for (IntrinsicInst *call : all_of_kind<IntrinsicInst>(module)) {
    IRBuilder<> builder(call);
    if (is_contained({Intrinsic::trap, Intrinsic::debugtrap}, call->getIntrinsicID())) {
      emit_fault(builder, OCLKIT_FAULT_TRAP);
      call->eraseFromParent();
    } else if (Value *value = expand_rare(builder, *call)) {
      replace(call, value);
    }
  }
}

} // namespace oclcc
