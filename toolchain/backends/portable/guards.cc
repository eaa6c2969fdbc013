// A CPU driver runs a work-group as a vectorised loop, in which the test that an index is in range turns every store
// into a masked one: half the speed. Told that a whole group is in range, it makes a second loop with no test.
#include "backends/portable/guards.hpp"

#include "passes/passes.hpp"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/PatternMatch.h>

namespace oclcc::portable {
namespace {

bool may_overlap(const StoreInst &store, const Instruction &other) {
  const Value *address = getLoadStorePointerOperand(&other);
  if (!address) return true;
  const Value *a = getUnderlyingObject(store.getPointerOperand(), 0), *b = getUnderlyingObject(address, 0);
  return a == b || !isIdentifiedObject(a) || !isIdentifiedObject(b);
}

/// In a loop with no test, PoCL may move a store past a later access of the same work-item to the same place.
bool is_safe_to_reorder(Function &kernel) {
  constexpr size_t most_accesses = 200;
  SmallVector<Instruction *> accesses = all_of_kind(kernel);
  erase_if(accesses, [](const Instruction *instruction) { return !instruction->mayReadOrWriteMemory(); });
  return accesses.size() <= most_accesses && none_of(accesses, [&](const Instruction *first) {
           const auto *store = dyn_cast<StoreInst>(first);
           if (!store) return first->mayWriteToMemory();
           return any_of(accesses, [&](const Instruction *second) {
             return second != store && may_overlap(*store, *second) && isPotentiallyReachable(store, second);
           });
         });
}

} // namespace

void skip_guard_in_whole_groups(Function &kernel, unsigned first_bound) {
  using namespace PatternMatch;
  if (!is_safe_to_reorder(kernel)) return;
  Argument *begin = kernel.getArg(first_bound), *end = kernel.getArg(first_bound + 1);
  for (ICmpInst *guard : all_of_kind<ICmpInst>(kernel)) {
    if (guard->getPredicate() != CmpInst::ICMP_SLT || !match(guard->getOperand(1), m_TruncOrSelf(m_Specific(end))))
      continue;
    IRBuilder<> builder(guard);
    Value *whole = call_builtin(builder, whole_group, builder.getInt1Ty(), {builder.CreateSub(end, begin)});
    replace(guard, builder.CreateOr(whole, builder.Insert(guard->clone())));
  }
}

} // namespace oclcc::portable
