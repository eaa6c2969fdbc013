// Whether a variable can do without the copy that `private` would give it.
#include "frontend/directives/region.hpp"
#include "link/writes.hpp"
#include "support/ir.hpp"

#include <llvm/Analysis/CFG.h>

namespace oclcc::directives {
namespace {

enum class Access { none, read, write };

Access access_by(const Instruction &instruction, const Value *object) {
  const auto is_in = [&](const Value *address) { return getUnderlyingObject(address) == object; };
  if (const Value *address = getLoadStorePointerOperand(&instruction))
    return !is_in(address) ? Access::none : isa<LoadInst>(instruction) ? Access::read : Access::write;
  if (const auto *fill = dyn_cast<MemIntrinsic>(&instruction))
    return is_in(fill->getDest()) ? Access::write : is_in(fill->getArgOperand(1)) ? Access::read : Access::none;
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = callee_of(instruction);
  if (!call || isa<IntrinsicInst>(call) || (callee && callee->getName() == marker)) return Access::none;
  for (const Use &argument : call->args()) {
    if (!is_in(argument)) continue;
    if (!callee || callee->isDeclaration() || argument.getOperandNo() >= callee->arg_size()) return Access::write;
    const Writes writes = find_writes(*callee->getArg(argument.getOperandNo()));
    return writes.first || writes.unknown ? Access::write : Access::read;
  }
  return Access::none;
}

} // namespace

bool may_write(ArrayRef<Instruction *> code, const Value *object) {
  return any_of(code, [&](const Instruction *step) { return access_by(*step, object) == Access::write; });
}

bool needs_old_value(const Region &region, const Value *object, ArrayRef<Region> others) {
  // In these regions the name means a new variable.
  SmallPtrSet<const Instruction *, 32> hidden;
  SmallPtrSet<const Instruction *, 4> copies;
  for (const Region &other : others)
    for (const auto &[variable, its_object] : zip(other.pragma->privates, other.privates))
      if (its_object == object && !variable.reduced) {
        const SmallVector<Instruction *> body = other.body();
        // A construct around this one has made the variable that this one copies.
        if (is_contained(body, region.begin)) continue;
        hidden.insert(body.begin(), body.end());
        if (variable.first) copies.insert(other.begin);
      }
  const auto sets_it_before = [&](const Instruction &step) {
    return !hidden.contains(&step) && access_by(step, object) == Access::write &&
           isPotentiallyReachable(&step, region.begin);
  };
  if (isa<AllocaInst>(object) && none_of(instructions(*region.begin->getFunction()), sets_it_before)) return false;

  SetVector<const Instruction *> starts;
  starts.insert(region.end);
  for (size_t next = 0; next < starts.size(); ++next)
    for (const Instruction *step = starts[next]; step; step = step->getNextNode()) {
      const Access access = hidden.contains(step) ? Access::none : access_by(*step, object);
      if (access == Access::read || copies.contains(step) || (isa<ReturnInst>(step) && isa<Argument>(object)))
        return true;
      if (access == Access::write) break;
      if (step->isTerminator())
        for (const BasicBlock *successor : successors(step)) starts.insert(&successor->front());
    }
  return false;
}

} // namespace oclcc::directives
