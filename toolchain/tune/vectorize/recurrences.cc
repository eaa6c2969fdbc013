#include "tune/vectorize/recurrences.hpp"

namespace oclcc::vectorize {
namespace {

/// An opcode, or an intrinsic, or the predicate under which a select takes the new value.
struct Operation {
  unsigned opcode = 0;
  Intrinsic::ID intrinsic = Intrinsic::not_intrinsic;
  CmpInst::Predicate replaces = CmpInst::BAD_FCMP_PREDICATE;

  bool operator==(const Operation &other) const {
    return opcode == other.opcode && intrinsic == other.intrinsic && replaces == other.replaces;
  }
};

using IsStep = function_ref<bool(const Value *)>;

/// `x > most ? x : most`. Which of two equal zeros wins depends on the order.
std::optional<Operation> operation_of_select(const SelectInst &select, IsStep is_step) {
  const auto *test = dyn_cast<FCmpInst>(select.getCondition());
  const Value *fresh = select.getTrueValue(), *old = select.getFalseValue();
  if (!test || !test->hasOneUse() || !test->hasAllowReassoc()) return std::nullopt;
  CmpInst::Predicate replaces = test->getPredicate();
  if (is_step(fresh)) std::swap(fresh, old), replaces = CmpInst::getInversePredicate(replaces);
  if (test->getOperand(0) == old && test->getOperand(1) == fresh)
    replaces = CmpInst::getSwappedPredicate(replaces);
  else if (test->getOperand(0) != fresh || test->getOperand(1) != old)
    return std::nullopt;
  const CmpInst::Predicate ordered = CmpInst::getOrderedPredicate(replaces);
  if (is_step(fresh) ||
      !is_contained({CmpInst::FCMP_OGT, CmpInst::FCMP_OGE, CmpInst::FCMP_OLT, CmpInst::FCMP_OLE}, ordered))
    return std::nullopt;
  return Operation{Instruction::Select, Intrinsic::not_intrinsic, replaces};
}

std::optional<Operation> operation_of(const Instruction &step, IsStep is_step) {
  if (const auto *select = dyn_cast<SelectInst>(&step)) return operation_of_select(*select, is_step);
  if (count_if(step.operand_values(), is_step) != 1) return std::nullopt;
  if (const auto *call = dyn_cast<IntrinsicInst>(&step)) {
    const Intrinsic::ID id = call->getIntrinsicID();
    if (isa<MinMaxIntrinsic>(call) || id == Intrinsic::minnum || id == Intrinsic::maxnum)
      return Operation{Instruction::Call, id};
    if (id == Intrinsic::fmuladd && call->hasAllowReassoc() && is_step(call->getArgOperand(2)))
      return Operation{Instruction::FAdd};
    return std::nullopt;
  }
  if (!isa<BinaryOperator>(step) || (isa<FPMathOperator>(step) && !step.hasAllowReassoc())) return std::nullopt;
  const unsigned opcode = step.getOpcode();
  if ((opcode == Instruction::Sub || opcode == Instruction::FSub) && is_step(step.getOperand(0)))
    return Operation{opcode == Instruction::Sub ? Instruction::Add : Instruction::FAdd};
  return step.isCommutative() ? std::optional(Operation{opcode}) : std::nullopt;
}

Operation operation_of(const Recurrence &recurrence) {
  return *operation_of(*recurrence.update, [&](const Value *value) { return is_contained(recurrence.steps, value); });
}

} // namespace

Value *Recurrence::neutral(Value *initial) const {
  const unsigned opcode = operation_of(*this).opcode;
  return Instruction::isBinaryOp(opcode) ? ConstantExpr::getBinOpIdentity(opcode, phi->getType()) : initial;
}

Value *Recurrence::combine(IRBuilderBase &builder, Value *a, Value *b) const {
  const Operation operation = operation_of(*this);
  if (operation.opcode == Instruction::Call) return builder.CreateBinaryIntrinsic(operation.intrinsic, a, b);
  if (operation.opcode == Instruction::Select)
    return builder.CreateSelect(builder.CreateFCmp(operation.replaces, b, a), b, a);
  return builder.CreateBinOp(static_cast<Instruction::BinaryOps>(operation.opcode), a, b);
}

std::optional<Recurrence> find_recurrence(const Loop &loop, PHINode &phi) {
  Value *last = phi.getIncomingValueForBlock(loop.getLoopLatch());
  SetVector<Instruction *> steps;
  steps.insert(&phi);
  for (size_t next = 0; next < steps.size(); ++next)
    for (User *user : steps[next]->users()) {
      if (loop.contains(cast<Instruction>(user)))
        steps.insert(cast<Instruction>(user));
      else if (steps[next] != last)
        return std::nullopt;
    }
  const auto is_step = [&](const Value *value) {
    return isa<Instruction>(value) && steps.contains(const_cast<Instruction *>(cast<Instruction>(value)));
  };
  Recurrence recurrence{&phi, nullptr, SmallVector<Instruction *>(steps.getArrayRef())};
  std::optional<Operation> common;
  for (Instruction *step : drop_begin(steps)) {
    const auto *select = dyn_cast<SelectInst>(step);
    const bool only_chooses = isa<PHINode>(step)
                                  ? step->getParent() != loop.getHeader() && all_of(step->operand_values(), is_step)
                                  : select && !is_step(select->getCondition()) && is_step(select->getTrueValue()) &&
                                        is_step(select->getFalseValue());
    // A comparison is judged with its select.
    if (only_chooses || (isa<FCmpInst>(step) && step->hasOneUse() && isa<SelectInst>(step->user_back()))) continue;
    const std::optional<Operation> operation = operation_of(*step, is_step);
    if (!operation || (common && !(*common == *operation))) return std::nullopt;
    common = operation;
    recurrence.update = step;
  }
  return common && is_step(last) ? std::optional(recurrence) : std::nullopt;
}

} // namespace oclcc::vectorize
