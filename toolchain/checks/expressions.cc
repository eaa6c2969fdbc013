#include "checks/expressions.hpp"

namespace oclcc::checks {

size_t Expressions::number(const Value *value) {
  if (const auto known = numbers_.find(value); known != numbers_.end()) return known->second;
  const auto *step = dyn_cast<Instruction>(value);
  if (const auto *phi = dyn_cast<PHINode>(value); phi && phi->getNumIncomingValues() == 1)
    return number(phi->getIncomingValue(0));
  size_t result = hash_value(value);
  if (step && !isa<PHINode, AllocaInst>(step) && (loosely_ || !step->mayWriteToMemory())) {
    auto operands = map_to_vector(step->operand_values(), [&](const Value *operand) { return number(operand); });
    if (step->isCommutative() && operands[0] > operands[1]) std::swap(operands[0], operands[1]);
    const auto *test = dyn_cast<CmpInst>(step);
    const auto *address = dyn_cast<GEPOperator>(step);
    result = hash_combine(step->getOpcode(), address ? address->getSourceElementType() : step->getType(),
                          test ? test->getPredicate() : 0U, hash_combine_range(operands.begin(), operands.end()));
  } else if (step && loosely_) {
    result = hash_value(step->getType());
  }
  return numbers_[value] = result;
}

const Value *without_conversions(const Value *value) {
  for (;;) {
    const auto *phi = dyn_cast<PHINode>(value);
    if (phi ? phi->getNumIncomingValues() != 1 : !isa<CastInst>(value) || isa<BitCastInst>(value)) return value;
    value = cast<User>(value)->getOperand(0);
  }
}

} // namespace oclcc::checks
