// Removes arithmetic on integers wider than 64 bits. It is done on 64-bit limbs, lowest first, with the unused bits of
// the last one zero. Afterwards a wide value is only made by `join`, taken apart by `limb`, and passed on.
#include "lower/passes.hpp"

#include <llvm/Analysis/InstSimplifyFolder.h>

namespace oclcc {
namespace {

using Limbs = SmallVector<Value *, 4>;

unsigned width_of(const Value *value) {
  return value->getType()->isIntegerTy() ? value->getType()->getIntegerBitWidth() : 0;
}
bool is_wide(const Value *value) { return width_of(value) > 64; }

class Expander {
public:
  explicit Expander(Instruction &instruction)
      : instruction_(instruction), builder_(instruction.getContext(), InstSimplifyFolder(instruction.getDataLayout())) {
    builder_.SetInsertPoint(&instruction);
  }

  /// Returns null for an instruction that only passes the value on.
  Value *expand() {
    Value *first = instruction_.getNumOperands() == 0 ? nullptr : instruction_.getOperand(0);
    switch (instruction_.getOpcode()) {
    case Instruction::Trunc:
    case Instruction::ZExt: return join(split(first));
    case Instruction::SExt: return join(split_signed(first, divideCeil(width_of(&instruction_), 64)));
    case Instruction::PtrToInt: return join({builder_.CreatePtrToInt(first, word())});
    case Instruction::IntToPtr: return builder_.CreateIntToPtr(split(first)[0], instruction_.getType());
    case Instruction::ICmp: return compare(cast<ICmpInst>(instruction_));
    case Instruction::Add: return join(add(operand(0), operand(1), zero()));
    case Instruction::Sub: return join(add(operand(0), invert(operand(1)), builder_.getInt64(1)));
    case Instruction::Mul: return join(multiply(operand(0), operand(1)));
    case Instruction::Shl: return join(shift(operand(0), zero(), true));
    case Instruction::LShr: return join(shift(operand(0), zero(), false));
    case Instruction::AShr: {
      const Limbs limbs = split_signed(first, divideCeil(width_of(first), 64));
      return join(shift(limbs, builder_.CreateAShr(limbs.back(), 63), false));
    }
    case Instruction::And:
    case Instruction::Or:
    case Instruction::Xor:
      return join(pairwise([&](Value *a, Value *b) {
        return builder_.CreateBinOp(cast<BinaryOperator>(instruction_).getOpcode(), a, b);
      }));
    case Instruction::Select:
      return join(pairwise([&](Value *a, Value *b) { return builder_.CreateSelect(first, a, b); }, 1));
    default: return nullptr;
    }
  }

private:
  Type *word() { return builder_.getInt64Ty(); }
  Value *zero() { return builder_.getInt64(0); }
  Limbs operand(unsigned position) { return split(instruction_.getOperand(position)); }

  Limbs split(Value *value) {
    if (!is_wide(value)) return {builder_.CreateZExt(value, word())};
    if (builtin_name(*value).starts_with("join")) return Limbs(cast<CallInst>(value)->args());
    Limbs limbs;
    for (unsigned low = 0; low < width_of(value); low += 64)
      if (const auto *constant = dyn_cast<ConstantInt>(value))
        limbs.push_back(builder_.getInt(constant->getValue().lshr(low).trunc(64)));
      else if (isa<UndefValue>(value))
        limbs.push_back(zero());
      else
        limbs.push_back(call_builtin(builder_, "limb" + std::to_string(width_of(value)), word(),
                                     {value, builder_.getInt32(low / 64)}));
    return limbs;
  }

  Limbs split_signed(Value *value, size_t count) {
    Limbs limbs = split(value);
    const unsigned spare = 64 * limbs.size() - width_of(value);
    limbs.back() = builder_.CreateAShr(builder_.CreateShl(limbs.back(), spare), spare);
    limbs.resize(count, builder_.CreateAShr(limbs.back(), 63));
    return limbs;
  }

  Value *join(Limbs limbs) {
    const unsigned width = width_of(&instruction_);
    if (width <= 64) return builder_.CreateTrunc(limbs[0], instruction_.getType());
    limbs.resize(divideCeil(width, 64), zero());
    limbs.back() = builder_.CreateAnd(limbs.back(), ~std::uint64_t{0} >> (64 * limbs.size() - width));
    return call_builtin(builder_, "join", instruction_.getType(), limbs);
  }

  Limbs pairwise(function_ref<Value *(Value *, Value *)> combine, unsigned first = 0) {
    Limbs result = operand(first);
    const Limbs other = operand(first + 1);
    for (const auto &[a, b] : zip(result, other)) a = combine(a, b);
    return result;
  }

  Limbs invert(Limbs limbs) {
    for (Value *&limb : limbs) limb = builder_.CreateNot(limb);
    return limbs;
  }

  Value *carry_of(Value *sum, Value *addend) {
    return builder_.CreateZExt(builder_.CreateICmpULT(sum, addend), word());
  }

  Limbs add(Limbs sum, const Limbs &addend, Value *carry) {
    for (const auto &[a, b] : zip(sum, addend)) {
      Value *partial = builder_.CreateAdd(a, b);
      a = builder_.CreateAdd(partial, carry);
      carry = builder_.CreateOr(carry_of(partial, b), carry_of(a, carry));
    }
    return sum;
  }

  Limbs multiply(const Limbs &a, const Limbs &b) {
    Limbs product(a.size(), zero());
    for (size_t i = 0; i < a.size(); ++i) {
      Limbs lows(a.size(), zero()), highs(a.size() + 1, zero());
      for (size_t k = 0; i + k < a.size(); ++k) {
        if (a[i] == zero() || b[k] == zero()) continue;
        lows[i + k] = builder_.CreateMul(a[i], b[k]);
        highs[i + k + 1] = call_builtin(builder_, "mul_hi", word(), {a[i], b[k]});
      }
      product = add(add(product, lows, zero()), highs, zero());
    }
    return product;
  }

  Limbs shift(const Limbs &limbs, Value *fill, bool left) {
    Value *count = operand(1)[0];
    Value *words = builder_.CreateLShr(count, 6), *bits = builder_.CreateAnd(count, 63);
    Value *rest = builder_.CreateXor(bits, 63);
    const auto size = static_cast<std::int64_t>(limbs.size());
    // The limb that a shift by whole words brings to a position.
    const auto arriving = [&](std::int64_t position) {
      Value *limb = fill;
      for (std::int64_t distance = 0; distance < size; ++distance)
        if (const std::int64_t source = left ? position - distance : position + distance; source >= 0 && source < size)
          limb = builder_.CreateSelect(builder_.CreateICmpEQ(words, builder_.getInt64(distance)), limbs[source], limb);
      return limb;
    };
    const auto toward = left ? Instruction::Shl : Instruction::LShr, away = left ? Instruction::LShr : Instruction::Shl;
    Limbs result;
    for (std::int64_t position = 0; position < size; ++position) {
      Value *neighbour = arriving(left ? position - 1 : position + 1);
      // Shifting by 64 is undefined, so where the count may be 0 the neighbour moves in two steps.
      if (const auto *fixed = dyn_cast<ConstantInt>(bits))
        neighbour = fixed->isZero()
                        ? zero()
                        : builder_.CreateBinOp(away, neighbour, builder_.getInt64(64 - fixed->getZExtValue()));
      else
        neighbour = builder_.CreateBinOp(away, builder_.CreateBinOp(away, neighbour, builder_.getInt64(1)), rest);
      result.push_back(builder_.CreateOr(builder_.CreateBinOp(toward, arriving(position), bits), neighbour));
    }
    return result;
  }

  /// The highest limbs that differ decide.
  Value *compare(const ICmpInst &comparison) {
    const size_t count = divideCeil(width_of(comparison.getOperand(0)), 64);
    const Limbs a = comparison.isSigned() ? split_signed(comparison.getOperand(0), count) : operand(0);
    const Limbs b = comparison.isSigned() ? split_signed(comparison.getOperand(1), count) : operand(1);
    Value *result = nullptr;
    for (size_t i = 0; i < count; ++i) {
      Value *here = builder_.CreateICmp(i + 1 == count ? comparison.getPredicate() : comparison.getUnsignedPredicate(),
                                        a[i], b[i]);
      result = result ? builder_.CreateSelect(builder_.CreateICmpEQ(a[i], b[i]), result, here) : here;
    }
    return result;
  }

  Instruction &instruction_;
  IRBuilder<InstSimplifyFolder> builder_;
};

} // namespace

void lower_wide_integers(Module &module) {
  for (Function &function : module) {
    if (function.isDeclaration()) continue;
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
      for (Instruction &instruction : make_early_inc_range(*block))
        if (is_wide(&instruction) || any_of(instruction.operand_values(), is_wide))
          if (Value *value = Expander(instruction).expand()) replace(&instruction, value);
  }
}

} // namespace oclcc
