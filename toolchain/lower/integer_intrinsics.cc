// Removes the intrinsics on integers, of any width. They become plain operations, and OpenCL C's clz, popcount and
// rotate on 32 or 64 bits.
#include "lower/passes.hpp"

namespace oclcc {
namespace {

unsigned bit_count(const Value *value) { return value->getType()->getIntegerBitWidth(); }

/// Calls `visit` with each word of a number and the position of its lowest bit, from the lowest word up.
void each_word(IRBuilderBase &builder, Value *number, function_ref<void(Value *, unsigned)> visit) {
  Type *word = builder.getIntNTy(bit_count(number) <= 32 ? 32 : 64);
  for (unsigned low = 0; low < bit_count(number); low += 64)
    visit(builder.CreateZExtOrTrunc(low == 0 ? number : builder.CreateLShr(number, low), word), low);
}

Value *count_ones(IRBuilderBase &builder, Value *number) {
  Value *count = nullptr;
  each_word(builder, number, [&](Value *word, unsigned) {
    Value *ones = call_builtin(builder, "popcount", word->getType(), {word});
    count = count ? builder.CreateAdd(count, ones) : ones;
  });
  return builder.CreateZExtOrTrunc(count, number->getType());
}

Value *count_leading_zeros(IRBuilderBase &builder, Value *number) {
  Value *count = nullptr;
  each_word(builder, number, [&](Value *word, unsigned low) {
    const std::int64_t above = std::int64_t{bit_count(number)} - low - bit_count(word);
    Value *zeros = builder.CreateAdd(call_builtin(builder, "clz", word->getType(), {word}),
                                     ConstantInt::getSigned(word->getType(), above));
    count = count ? builder.CreateSelect(builder.CreateIsNull(word), count, zeros) : zeros;
  });
  return builder.CreateZExtOrTrunc(count, number->getType());
}

/// Reverses the order of groups of `size` bits.
Value *reverse_groups(IRBuilderBase &builder, Value *number, unsigned size) {
  const unsigned width = bit_count(number);
  Value *result = Constant::getNullValue(number->getType());
  for (unsigned low = 0; low < width; low += size) {
    Value *group = builder.CreateAnd(builder.CreateLShr(number, low), APInt::getLowBitsSet(width, size));
    result = builder.CreateOr(builder.CreateShl(group, width - size - low), result);
  }
  return result;
}

Value *funnel_shift(IRBuilderBase &builder, Value *high, Value *low, Value *count, bool left) {
  const unsigned width = bit_count(high);
  if (high == low && (width == 32 || width == 64))
    return call_builtin(builder, "rotate", high->getType(), {high, left ? count : builder.CreateNeg(count)});
  if (width == 1) return left ? high : low;
  count = isPowerOf2_32(width) ? builder.CreateAnd(count, width - 1)
                               : builder.CreateURem(count, builder.getIntN(width, width));
  Value *rest = builder.CreateSub(builder.getIntN(width, width - 1), count);
  return left ? builder.CreateOr(builder.CreateShl(high, count), builder.CreateLShr(builder.CreateLShr(low, 1), rest))
              : builder.CreateOr(builder.CreateShl(builder.CreateShl(high, 1), rest), builder.CreateLShr(low, count));
}

/// The wrapped result, and whether it is not the true one.
std::pair<Value *, Value *> checked(IRBuilderBase &builder, const BinaryOpIntrinsic &call) {
  Value *a = call.getLHS(), *b = call.getRHS();
  Value *result = builder.CreateBinOp(call.getBinaryOp(), a, b);
  const bool adds = call.getBinaryOp() == Instruction::Add;
  if (call.getBinaryOp() == Instruction::Mul) {
    const auto widen = [&](Value *v) {
      return builder.CreateIntCast(v, builder.getIntNTy(2 * bit_count(a)), call.isSigned());
    };
    return {result, builder.CreateICmpNE(builder.CreateMul(widen(a), widen(b)), widen(result))};
  }
  if (!call.isSigned()) return {result, builder.CreateICmpULT(adds ? result : a, b)};
  Value *differ = builder.CreateXor(a, b);
  return {result, builder.CreateIsNeg(
                      builder.CreateAnd(adds ? builder.CreateNot(differ) : differ, builder.CreateXor(a, result)))};
}

Value *saturate(IRBuilderBase &builder, const SaturatingInst &call) {
  const auto [result, overflows] = checked(builder, call);
  const unsigned width = bit_count(result);
  Value *limit =
      builder.getInt(call.getBinaryOp() == Instruction::Add ? APInt::getMaxValue(width) : APInt::getZero(width));
  if (call.isSigned())
    limit = builder.CreateSelect(builder.CreateIsNeg(call.getLHS()), builder.getInt(APInt::getSignedMinValue(width)),
                                 builder.getInt(APInt::getSignedMaxValue(width)));
  return builder.CreateSelect(overflows, limit, result);
}

/// Returns null to leave the call as it is.
Value *expand_integer(IRBuilderBase &builder, IntrinsicInst &call) {
  Value *a = call.arg_empty() ? nullptr : call.getArgOperand(0);
  Value *b = call.arg_size() > 1 ? call.getArgOperand(1) : nullptr;
  if (const auto *extreme = dyn_cast<MinMaxIntrinsic>(&call))
    return builder.CreateSelect(builder.CreateICmp(extreme->getPredicate(), a, b), a, b);
  if (const auto *order = dyn_cast<CmpIntrinsic>(&call))
    return builder.CreateSub(builder.CreateZExt(builder.CreateICmp(order->getGTPredicate(), a, b), call.getType()),
                             builder.CreateZExt(builder.CreateICmp(order->getLTPredicate(), a, b), call.getType()));
  if (const auto *saturating = dyn_cast<SaturatingInst>(&call)) return saturate(builder, *saturating);
  if (const auto *operation = dyn_cast<WithOverflowInst>(&call)) {
    const auto [result, overflows] = checked(builder, *operation);
    return builder.CreateInsertValue(builder.CreateInsertValue(PoisonValue::get(call.getType()), result, 0), overflows,
                                     1);
  }
  switch (call.getIntrinsicID()) {
  case Intrinsic::abs: return builder.CreateSelect(builder.CreateIsNeg(a), builder.CreateNeg(a), a);
  case Intrinsic::ctpop: return count_ones(builder, a);
  case Intrinsic::ctlz: return count_leading_zeros(builder, a);
  case Intrinsic::cttz:
    return count_ones(builder,
                      builder.CreateAnd(builder.CreateNot(a), builder.CreateSub(a, builder.getIntN(bit_count(a), 1))));
  case Intrinsic::bswap: return reverse_groups(builder, a, 8);
  case Intrinsic::bitreverse: return reverse_groups(builder, a, 1);
  case Intrinsic::fshl: return funnel_shift(builder, a, b, call.getArgOperand(2), true);
  case Intrinsic::fshr: return funnel_shift(builder, a, b, call.getArgOperand(2), false);
  default: return nullptr;
  }
}

} // namespace

void lower_integer_intrinsics(Module &module) {
  for (IntrinsicInst *call : all_of_kind<IntrinsicInst>(module)) {
    IRBuilder<> builder(call);
    if (Value *value = expand_integer(builder, *call)) replace(call, value);
  }
}

} // namespace oclcc
