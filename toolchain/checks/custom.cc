// We cannot tell whether an update agrees with the user's own function. But a partial result must not reach anything
// else, by its value or by a branch, and an update must not ignore it.
#include "checks/partials.hpp"
#include "support/ir.hpp"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/PostDominators.h>

namespace oclcc::checks {
namespace {

class CustomFlow : public PartialFlow {
public:
  using PartialFlow::PartialFlow;

private:
  static bool is_on_way_to_fault(const BasicBlock *block) { return isa<UnreachableInst>(block->getTerminator()); }

  bool is_own(const Value *address) const {
    SmallVector<const Value *> objects;
    getUnderlyingObjects(address, objects, nullptr, 0);
    return is_address(address) ||
           all_of(objects, [](const Value *object) { return isa<AllocaInst>(object) || isNoAliasCall(object); });
  }

  /// Output, or a change to memory that other indices or the host can see.
  bool is_seen_outside(const Instruction &step) const {
    if (is_on_way_to_fault(step.getParent())) return false;
    if (isa<StoreInst, MemIntrinsic, AtomicCmpXchgInst, AtomicRMWInst>(step))
      return !is_own(step.getOperand(isa<StoreInst>(step)));
    const Function *callee = callee_of(step);
    return callee && is_contained({"printf", "fprintf", "puts", "fputs", "putchar"}, callee->getName());
  }

  bool updates(const Instruction &user) override {
    if (is_seen_outside(user)) refuse(user, wrong_use());
    if (user.isTerminator()) follow_branch(user);
    return !user.getType()->isVoidTy();
  }

  void follow_branch(const Instruction &branch) {
    // An assertion decides nothing that a finished launch could show.
    if (any_of(successors(&branch), is_on_way_to_fault)) return;
    Function &function = *const_cast<Function *>(branch.getFunction());
    const PostDominatorTree &tree = post_dominators_.try_emplace(&function, function).first->second;
    const BasicBlock *join = tree[branch.getParent()]->getIDom()->getBlock();
    SetVector<const BasicBlock *> blocks(succ_begin(&branch), succ_end(&branch));
    for (size_t next = 0; next < blocks.size(); ++next) {
      if (blocks[next] == join) continue;
      decided_.insert(blocks[next]);
      blocks.insert(succ_begin(blocks[next]), succ_end(blocks[next]));
      // With a fault on one of the ways, they do not meet again, and the rest of the kernel would be blamed.
      for (const Instruction &step : *blocks[next])
        if (join && is_seen_outside(step)) refuse(step, wrong_use());
    }
    if (!join) return;
    for (const PHINode &choice : join->phis())
      if (!choice.hasConstantValue()) add_partial(choice);
  }

  void check_updates() override {
    for (const Instruction *write : writes_) {
      if (write->getFunction() != &item_ || decided_.contains(write->getParent())) continue;
      const auto *copy = dyn_cast<MemTransferInst>(write);
      // A constant may be a flag.
      if (copy ? !is_own(copy->getRawSource())
               : isa<StoreInst>(write) && !is_partial(write->getOperand(0)) && !isa<Constant>(write->getOperand(0)))
        refuse(*write, wrong_update());
    }
  }

  bool allows(AtomicRMWInst::BinOp) const override { return true; }

  std::string wrong_update() const override {
    return "assigning to " + name() + " would lose what other indices have put there; " +
           (parameter_.operation.empty()
                ? "multiply it"
                : "combine it with the new value, by the function of its reduction (" + parameter_.operation + ")");
  }
  std::string wrong_use() const override {
    return "an index sees only a part of the reduction " + name() +
           ", so nothing but its own update may depend on it. Read the result in a later kernel";
  }

  std::map<const Function *, PostDominatorTree> post_dominators_;
  DenseSet<const BasicBlock *> decided_; ///< by a partial result
};

} // namespace

void check_custom(Function &item, const format::Kernel &kernel, unsigned position, Errors &errors) {
  CustomFlow(item, kernel, position).check(errors);
}

} // namespace oclcc::checks
