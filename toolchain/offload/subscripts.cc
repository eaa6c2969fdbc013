// An entry's indices have 64 bits, and so has the arithmetic on them, which lets the optimiser see how an address
// moves. A program's counters are mostly `int`, and the optimiser soon forgets that their sums cannot overflow.
#include "offload/body.hpp"
#include "support/target.hpp"

namespace oclcc::offload {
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

bool depends_on_index(const Value *number) {
  constexpr size_t most_steps = 64;
  return is_computed_from(
      number, [](const Value *source) { return called_name(*source).starts_with(index_call); }, false, most_steps);
}

Value *widen(IRBuilderBase &builder, Value *number) {
  BinaryOperator *operation = exact_operation(number);
  if (!operation || !depends_on_index(number))
    return builder.CreateSExt(is_exact_truncation(number) ? cast<TruncInst>(number)->getOperand(0) : number,
                              builder.getInt64Ty());
  Value *left = widen(builder, operation->getOperand(0)), *right = widen(builder, operation->getOperand(1));
  return builder.Insert(BinaryOperator::CreateNSW(operation->getOpcode(), left, right));
}

} // namespace

void widen_subscripts(Function &function) {
  run_passes(*function.getParent(), "function(sroa)", {nullptr, false, [](StringRef) { return false; }, &function});
  for (SExtInst *subscript : all_of_kind<SExtInst>(function)) {
    Value *number = subscript->getOperand(0);
    if (!subscript->getType()->isIntegerTy(64) || !(exact_operation(number) || is_exact_truncation(number)) ||
        !is_regular(number))
      continue;
    IRBuilder<> builder(subscript);
    replace(subscript, widen(builder, number));
  }
}

} // namespace oclcc::offload
