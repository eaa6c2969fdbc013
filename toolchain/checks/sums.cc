// A sum's partial result may only have something added to it, and be stored again.
#include "checks/partials.hpp"

namespace oclcc::checks {
namespace {

class SumFlow : public PartialFlow {
public:
  using PartialFlow::PartialFlow;

private:
  /// The operands that may be the partial result; none if the instruction is no addition.
  static SmallVector<unsigned, 2> terms_of(const Instruction &step) {
    const auto *call = dyn_cast<IntrinsicInst>(&step);
    const Intrinsic::ID intrinsic = call ? call->getIntrinsicID() : Intrinsic::not_intrinsic;
    if (is_contained({Instruction::Add, Instruction::FAdd}, step.getOpcode()) ||
        is_contained({Intrinsic::sadd_with_overflow, Intrinsic::uadd_with_overflow}, intrinsic))
      return {0, 1};
    if (is_contained({Instruction::Sub, Instruction::FSub}, step.getOpcode()) ||
        is_contained({Intrinsic::ssub_with_overflow, Intrinsic::usub_with_overflow}, intrinsic) ||
        (isa<CastInst>(step) && !isa<IntToPtrInst>(step)))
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
    return is_contained({AtomicRMWInst::Add, AtomicRMWInst::Sub, AtomicRMWInst::FAdd, AtomicRMWInst::FSub}, operation);
  }

  std::string assigning() const {
    return "assigning to the sum " + name() + " would lose what other indices have added; add to it";
  }
  std::string wrong_update() const override {
    return "an index sees only a part of the sum " + name() + ", so it can only add to it";
  }
  std::string wrong_use() const override {
    return "an index sees only a part of the sum " + name() +
           ", so it can only add to it, and cannot use its value. Read the total in a later kernel; or, to hand out "
           "positions, drop the reduction and use an atomic counter";
  }
};

} // namespace

void check_sum(Function &item, const format::Kernel &kernel, unsigned position, Errors &errors) {
  SumFlow(item, kernel, position).check(errors);
}

} // namespace oclcc::checks
