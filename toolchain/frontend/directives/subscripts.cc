#include "frontend/directives/subscripts.hpp"

#include "support/ir.hpp"
#include "support/target.hpp"

namespace oclcc::directives {
namespace {

BinaryOperator *exact_operation(Value *number) {
  auto *operation = dyn_cast<BinaryOperator>(number);
  return operation && is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul}, operation->getOpcode()) &&
                 operation->hasNoSignedWrap()
             ? operation
             : nullptr;
}

bool is_exact_truncation(const Value *number) {
  return isa<TruncInst>(number) && cast<TruncInst>(number)->hasNoSignedWrap();
}

/// What comes from memory or from a choice moves by no rule anyway, and is cheaper in 32 bits.
bool is_regular(Value *number, unsigned depth = 0) {
  constexpr unsigned most_levels = 8;
  if (BinaryOperator *operation = exact_operation(number))
    return depth < most_levels &&
           all_of(operation->operand_values(), [&](Value *part) { return is_regular(part, depth + 1); });
  return !isa<LoadInst, SelectInst>(number);
}

Value *widen_number(IRBuilderBase &builder, Value *number, function_ref<bool(const Value *)> is_index) {
  constexpr size_t most_steps = 64;
  BinaryOperator *operation = exact_operation(number);
  if (!operation || !is_computed_from(number, is_index, false, most_steps))
    return builder.CreateSExt(is_exact_truncation(number) ? cast<TruncInst>(number)->getOperand(0) : number,
                              builder.getInt64Ty());
  Value *left = widen_number(builder, operation->getOperand(0), is_index),
        *right = widen_number(builder, operation->getOperand(1), is_index);
  return builder.Insert(BinaryOperator::CreateNSW(operation->getOpcode(), left, right));
}

} // namespace

void widen_subscripts(Function &function, function_ref<bool(const Value *)> is_index) {
  run_passes(*function.getParent(), "function(sroa)", {nullptr, false, [](StringRef) { return false; }, &function});
  for (SExtInst *subscript : all_of_kind<SExtInst>(function)) {
    Value *number = subscript->getOperand(0);
    if (!subscript->getType()->isIntegerTy(64) || !(exact_operation(number) || is_exact_truncation(number)) ||
        !is_regular(number))
      continue;
    IRBuilder<> builder(subscript);
    replace(subscript, widen_number(builder, number, is_index));
  }
}

} // namespace oclcc::directives
