// A `reduction` clause lets the updates of its variable be combined in any order. They get the flag `reassoc`.
#include "frontend/directives/region.hpp"

namespace oclcc::directives {
namespace {

/// Whether a value is computed from the variable's old value, within one statement. Flags each step on the way.
bool flag_steps(Value *value, const Value *object, SmallPtrSetImpl<Value *> &seen) {
  if (const auto *load = dyn_cast<LoadInst>(value)) return getUnderlyingObject(load->getPointerOperand()) == object;
  auto *step = dyn_cast<Instruction>(value);
  if (!step || !seen.insert(step).second) return false;
  bool found = false;
  for (Value *operand : step->operand_values()) found |= flag_steps(operand, object, seen);
  if (found && isa<FPMathOperator>(step)) step->setHasAllowReassoc(true);
  return found;
}

} // namespace

void allow_reordering(ArrayRef<Instruction *> code, const Value *object) {
  for (Instruction *instruction : code) {
    SmallPtrSet<Value *, 16> seen;
    if (auto *store = dyn_cast<StoreInst>(instruction);
        store && getUnderlyingObject(store->getPointerOperand()) == object)
      flag_steps(store->getValueOperand(), object, seen);
    else if (isa<FCmpInst>(instruction)) // as in `if (x > most) most = x`
      flag_steps(instruction, object, seen);
  }
}

void allow_reordering(const Region &region) {
  for (const auto &[variable, object] : zip(region.pragma->privates, region.privates))
    if (variable.reduced && object) allow_reordering(region.body(), object);
}

} // namespace oclcc::directives
