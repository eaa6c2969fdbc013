// A sum's partial result may only have something added to it, and be stored again; likewise for the other operators.
#include "checks/partials.hpp"

namespace oclcc::checks {
namespace {

using format::Role;

class OperatorFlow : public PartialFlow {
public:
  using PartialFlow::PartialFlow;

private:
  /// The operands that may be the partial result; none if the instruction is not the reduction's operation.
  SmallVector<unsigned, 2> terms_of(const Instruction &step) const {
    if (isa<CastInst>(step) && !isa<IntToPtrInst>(step)) return {0};
    if (parameter_.role == Role::sum) return addends_of(step);
    if (parameter_.role == Role::product && step.getOpcode() == Instruction::FDiv) return {0};
    return is_operation(step) ? SmallVector<unsigned, 2>{0, 1} : SmallVector<unsigned, 2>{};
  }

  bool is_operation(const Instruction &step) const {
    switch (parameter_.role) {
    case Role::product: return is_contained({Instruction::Mul, Instruction::FMul}, step.getOpcode());
    case Role::and_: return step.getOpcode() == Instruction::And;
    case Role::or_: return step.getOpcode() == Instruction::Or;
    default: break;
    }
    // Between truth values, both `==` and `!=` keep or flip the partial result, whichever it is.
    const auto *test = dyn_cast<ICmpInst>(&step);
    const bool is_truth =
        parameter_.type.kind == format::TypeKind::bool_ || StringRef(parameter_.spelling).starts_with("logical");
    const auto is_bit = [](const Value *side) {
      const auto *constant = dyn_cast<ConstantInt>(side);
      return constant ? constant->getValue().ule(1) : without_conversions(side)->getType()->isIntegerTy(1);
    };
    return step.getOpcode() == Instruction::Xor ||
           (is_truth && test && test->isEquality() && all_of(test->operand_values(), [&](const Value *side) {
              return is_partial(side) || is_bit(side) || isa<LoadInst>(without_conversions(side));
            }));
  }

  static SmallVector<unsigned, 2> addends_of(const Instruction &step) {
    const auto *call = dyn_cast<IntrinsicInst>(&step);
    const Intrinsic::ID intrinsic = call ? call->getIntrinsicID() : Intrinsic::not_intrinsic;
    if (is_contained({Instruction::Add, Instruction::FAdd}, step.getOpcode()) ||
        is_contained({Intrinsic::sadd_with_overflow, Intrinsic::uadd_with_overflow}, intrinsic))
      return {0, 1};
    if (is_contained({Instruction::Sub, Instruction::FSub}, step.getOpcode()) ||
        is_contained({Intrinsic::ssub_with_overflow, Intrinsic::usub_with_overflow}, intrinsic))
      return {0};
    if (intrinsic == Intrinsic::fma || intrinsic == Intrinsic::fmuladd) return {2};
    return {};
  }

  /// Whether the instruction's result goes to the sum, so that the user meant it as an update.
  bool is_stored(const Instruction &step) const {
    return any_of(step.users(), [&](const User *user) {
      return isa<CastInst>(user) ? is_stored(*cast<Instruction>(user))
                                 : isa<StoreInst>(user) && is_address(user->getOperand(1));
    });
  }

  bool updates(const Instruction &user) override {
    if (!terms_of(user).empty()) return true;
    refuse(user, is_stored(user) ? wrong_update() : wrong_use());
    return false;
  }

  void check_updates() override {
    for (const Value *value : partials_) {
      const auto *step = dyn_cast<Instruction>(value);
      if (!step) continue;
      const auto terms = terms_of(*step);
      const auto holds = [&](const Use &use) { return is_partial(use.get()); };
      const auto is_term = [&](const Use &use) { return holds(use) && is_contained(terms, use.getOperandNo()); };
      if (!terms.empty() && (count_if(step->operands(), holds) != 1 || none_of(step->operands(), is_term)))
        refuse(*step, wrong_update());
      // One path replaces the sum.
      if (isa<PHINode, SelectInst>(step))
        for (const Use &choice : drop_begin(step->operands(), isa<SelectInst>(step)))
          if (!holds(choice) && !isa<UndefValue>(choice) && !is_exchanged(*choice) &&
              !step->getType()->isAggregateType())
            refuse(*step, assigning());
    }
    for (const Instruction *write : writes_)
      if (!isa<StoreInst>(write) || !is_partial(write->getOperand(0))) refuse(*write, assigning());
  }

  /// The value that a failed compare-and-exchange found.
  static bool is_exchanged(const Value &value) {
    const auto *step = dyn_cast<Instruction>(&value);
    return step && (isa<AtomicCmpXchgInst>(step) ||
                    (isa<CastInst, ExtractValueInst>(step) && is_exchanged(*step->getOperand(0))));
  }

  bool allows(AtomicRMWInst::BinOp operation) const override {
    using Op = AtomicRMWInst;
    if (parameter_.role == Role::sum) return is_contained({Op::Add, Op::Sub, Op::FAdd, Op::FSub}, operation);
    return parameter_.role != Role::product && operation == (parameter_.role == Role::and_  ? Op::And
                                                             : parameter_.role == Role::or_ ? Op::Or
                                                                                            : Op::Xor);
  }

  /// "the sum 's'"
  std::string subject() const {
    return (parameter_.role == Role::sum       ? "the sum "
            : parameter_.role == Role::product ? "the product "
                                               : "the reduction ") +
           name();
  }
  std::string action() const {
    switch (parameter_.role) {
    case Role::sum: return "add to it";
    case Role::product: return "multiply it";
    case Role::and_: return "apply 'and' to it";
    case Role::or_: return "apply 'or' to it";
    case Role::xor_: return "apply 'exclusive or' to it";
    default: return "apply .eqv. to it";
    }
  }
  std::string assigning() const {
    return "assigning to " + subject() + " would lose what other indices have " +
           (parameter_.role == Role::sum ? "added; " : "put there; ") + action();
  }
  std::string wrong_update() const override {
    return "an index sees only a part of " + subject() + ", so it can only " + action();
  }
  std::string wrong_use() const override {
    return wrong_update() + ", and cannot use its value. Read the total in a later kernel" +
           (parameter_.role == Role::sum ? "; or, to hand out positions, drop the reduction and use an atomic counter"
                                         : "");
  }
};

} // namespace

void check_operator(Function &item, const format::Kernel &kernel, unsigned position, Errors &errors) {
  OperatorFlow(item, kernel, position).check(errors);
}

} // namespace oclcc::checks
