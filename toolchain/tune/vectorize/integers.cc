// Integer operations that x86 has no good vector instruction for. Indices are 64 bits wide, but nearly always small.
#include "tune/vectorize/lanes.hpp"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

namespace oclcc::vectorize {
namespace {

using namespace PatternMatch;

Value *narrowed(Lanes &lanes, Value *old) {
  Type *type = lanes.getInt32Ty();
  const Shape shape = lanes.shapes[old];
  if (!shape.is_strided()) return lanes.CreateTrunc(lanes.vector(old), lanes.vector_type(type));
  return lanes.spread(lanes.CreateTrunc(lanes.held(old), type), shape.stride);
}

/// Whether a 64-bit value is at least `least`, and less than 2^31 above that, in every running lane.
Value *is_small(Lanes &lanes, Value *old, std::int64_t least) {
  const auto fits = [&](Value *value) {
    Type *type = value->getType();
    return lanes.CreateICmpULE(lanes.CreateSub(value, ConstantInt::getSigned(type, least)),
                               ConstantInt::get(type, INT32_MAX));
  };
  const Shape shape = lanes.shapes[old];
  if (!shape.is_strided() || !isInt<32>(shape.stride)) return lanes.holds(fits(lanes.vector(old)));
  Value *first = lanes.CreateFreeze(lanes.held(old));
  Value *last = lanes.advance(first, lanes.getInt64(lanes.machine.width - 1), shape.stride);
  Value *first_fits = fits(first);
  return lanes.CreateAnd(first_fits, fits(last));
}

/// The division of doubles is exact for 32-bit integers, and cannot trap in an idle lane.
Value *divide_as_doubles(Lanes &lanes, unsigned opcode, Value *dividend, Value *divisor, bool is_signed) {
  const auto real = [&](Value *value) {
    return lanes.CreateCast(is_signed ? Instruction::SIToFP : Instruction::UIToFP, value,
                            lanes.vector_type(lanes.getDoubleTy()));
  };
  Value *top = real(dividend), *bottom = real(divisor);
  Value *quotient = lanes.CreateCast(is_signed ? Instruction::FPToSI : Instruction::FPToUI,
                                     lanes.CreateFDiv(top, bottom), dividend->getType());
  if (opcode == Instruction::SDiv || opcode == Instruction::UDiv) return quotient;
  return lanes.CreateSub(dividend, lanes.CreateMul(quotient, divisor));
}

Value *divide_each(Lanes &lanes, BinaryOperator &old) {
  Value *dividend = old.getOperand(0), *divisor = old.getOperand(1);
  const unsigned bits = old.getType()->getIntegerBitWidth(), opcode = old.getOpcode();
  const auto *constant = dyn_cast<ConstantInt>(divisor);
  if (constant && !constant->isZero() && !constant->isMinusOne() && (bits <= 32 || constant->getValue().isPowerOf2()))
    return lanes.CreateBinOp(old.getOpcode(), lanes.vector(dividend), lanes.vector(divisor));
  if (bits <= 32)
    return divide_as_doubles(lanes, opcode, lanes.vector(dividend), lanes.vector(divisor),
                             opcode == Instruction::SDiv || opcode == Instruction::SRem);
  if (bits != 64) return lanes.lane_by_lane(old);
  Value *small = is_small(lanes, dividend, 0);
  return lanes.choose(
      lanes.CreateAnd(small, is_small(lanes, divisor, 0)),
      [&] {
        Value *top = narrowed(lanes, dividend), *bottom = narrowed(lanes, divisor);
        return lanes.CreateZExt(divide_as_doubles(lanes, opcode, top, bottom, true), lanes.vector_type(old.getType()));
      },
      [&] { return lanes.lane_by_lane(old); });
}

/// `i / n` and `i % n` take one scalar division, except in a gang that passes a multiple of n.
Value *divide_index(Lanes &lanes, BinaryOperator &old) {
  Type *type = old.getType();
  Value *first = lanes.CreateFreeze(lanes.held(old.getOperand(0))), *divisor = lanes.held(old.getOperand(1));
  Constant *span = ConstantInt::get(type, lanes.machine.width - 1);
  Value *safe = lanes.CreateBinaryIntrinsic(Intrinsic::smax, divisor, ConstantInt::get(type, 1));
  Value *rest = lanes.CreateURem(first, safe);
  Value *positive = lanes.CreateIsNotNeg(lanes.CreateOr(first, lanes.CreateAdd(first, span)));
  Value *within = lanes.CreateICmpSLT(rest, lanes.CreateSub(safe, span));
  return lanes.choose(
      lanes.CreateAnd(positive, within),
      [&] {
        if (old.getOpcode() == Instruction::SDiv || old.getOpcode() == Instruction::UDiv)
          return lanes.splat(lanes.CreateUDiv(first, safe));
        return lanes.spread(rest, 1);
      },
      [&] { return type->isIntegerTy(64) ? lanes.lane_by_lane(old) : divide_each(lanes, old); });
}

/// The first index against a bound becomes the lane's number against the distance to that bound.
Value *compare_index(Lanes &lanes, ICmpInst &old) {
  const unsigned side = lanes.shapes[old.getOperand(0)].is_uniform();
  Value *index = old.getOperand(side), *bound = old.getOperand(1 - side);
  if (!isa<Argument>(index) || !is_counting(lanes.shapes[index]) || !lanes.shapes[bound].is_uniform() ||
      old.isUnsigned())
    return nullptr;
  Value *distance = lanes.CreateBinaryIntrinsic(Intrinsic::ssub_sat, lanes.held(bound), index);
  distance = lanes.CreateBinaryIntrinsic(Intrinsic::smax, distance, lanes.getInt64(-1));
  distance = lanes.CreateBinaryIntrinsic(Intrinsic::smin, distance, lanes.getInt64(lanes.machine.width));
  Type *type = lanes.getInt32Ty();
  return lanes.CreateICmp(side == 0 ? old.getPredicate() : old.getSwappedPredicate(), lanes.steps(type, 1),
                          lanes.splat(lanes.CreateTrunc(distance, type)));
}

/// Both halves of a product of 32-bit numbers, as Philox takes them. The processor multiplies the even lanes, and then
/// the odd ones, where they are; widening the lanes first would move each across its register and back.
Value *multiply_in_place(Lanes &lanes, Instruction &old) {
  const unsigned width = lanes.machine.width;
  Type *pairs = FixedVectorType::get(lanes.getInt64Ty(), width / 2);
  Value *a = lanes.CreateBitCast(lanes.CreateFreeze(narrowed(lanes, old.getOperand(0))), pairs);
  Value *b = lanes.CreateBitCast(lanes.CreateFreeze(narrowed(lanes, old.getOperand(1))), pairs);
  const auto product = [&](function_ref<Value *(Value *)> half) {
    Value *left = half(a);
    return lanes.CreateBitCast(lanes.CreateMul(left, half(b)), lanes.vector_type(lanes.getInt32Ty()));
  };
  Value *even = product([&](Value *pair) { return lanes.CreateAnd(pair, UINT32_MAX); });
  Value *odd = product([&](Value *pair) { return lanes.CreateLShr(pair, 32); });
  const auto halves = [&](unsigned high) {
    SmallVector<int> picks;
    for (unsigned lane = 0; lane < width; ++lane) picks.push_back(lane % 2 * (width - 1) + lane + high);
    return lanes.CreateZExt(lanes.CreateShuffleVector(even, odd, picks), lanes.vector_type(old.getType()));
  };
  Value *low = halves(0);
  return lanes.CreateOr(lanes.CreateShl(halves(1), 32), low);
}

} // namespace

bool divides_index(const Instruction &instruction, const Shapes &shapes) {
  if (!instruction.isIntDivRem() || instruction.getType()->getIntegerBitWidth() < 32) return false;
  const auto *constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
  return is_counting(shapes[instruction.getOperand(0)]) && shapes[instruction.getOperand(1)].is_uniform() &&
         !(constant && constant->getValue().ult(4 * usual_lanes));
}

bool is_split_product(const Instruction &instruction) {
  const auto is_narrow = [&](Value *factor) {
    return computeKnownBits(factor, instruction.getDataLayout()).countMinLeadingZeros() >= 32;
  };
  return instruction.getOpcode() == Instruction::Mul && instruction.getType()->isIntegerTy(64) &&
         all_of(instruction.operands(), is_narrow) && any_of(instruction.users(), [](const User *user) {
           return match(user, m_LShr(m_Value(), m_SpecificInt(32)));
         });
}

Value *widen_integer_operation(Lanes &lanes, Instruction &old) {
  if (divides_index(old, lanes.shapes)) return divide_index(lanes, cast<BinaryOperator>(old));
  if (old.isIntDivRem()) return divide_each(lanes, cast<BinaryOperator>(old));
  if (auto *comparison = dyn_cast<ICmpInst>(&old)) return compare_index(lanes, *comparison);
  if (is_split_product(old)) return multiply_in_place(lanes, old);
  if (lanes.machine.isa != Isa::avx2 || !isa<SIToFPInst, UIToFPInst>(old) ||
      !old.getOperand(0)->getType()->isIntegerTy(64))
    return nullptr;
  Value *number = old.getOperand(0);
  Type *type = lanes.vector_type(old.getType());
  if (lanes.shapes[number].is_strided())
    return lanes.choose(
        is_small(lanes, number, isa<SIToFPInst>(old) ? INT32_MIN / 2 : 0),
        [&] { return lanes.CreateSIToFP(narrowed(lanes, number), type); }, [&] { return lanes.lane_by_lane(old); });
  if (!old.getType()->isDoubleTy()) return nullptr;
  // Each half is put in the fraction of a double. Only the last addition rounds.
  Value *value = lanes.vector(number);
  if (isa<SIToFPInst>(old)) value = lanes.CreateXor(value, std::uint64_t{1} << 63);
  const auto half = [&](Value *bits, double scale) {
    return lanes.CreateBitCast(lanes.CreateOr(bits, bit_cast<std::uint64_t>(scale)), type);
  };
  Value *high = lanes.CreateFSub(half(lanes.CreateLShr(value, 32), 0x1p84),
                                 ConstantFP::get(type, 0x1p84 + 0x1p52 + (isa<SIToFPInst>(old) ? 0x1p63 : 0)));
  return lanes.CreateFAdd(high, half(lanes.CreateAnd(value, UINT32_MAX), 0x1p52));
}

} // namespace oclcc::vectorize
