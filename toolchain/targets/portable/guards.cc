// A CPU driver runs a work-group as a vectorised loop, in which the test that an index is in range turns every store
// into a masked one: half the speed. Told that a whole group is in range, it makes a second loop with no test.
#include "targets/portable/guards.hpp"

#include "lower/passes.hpp"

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

/// PoCL makes the second loop only of a short body, and libm's functions are long. A kernel's own loop dwarfs the test.
bool needs_own_copy(Function &kernel) {
  constexpr unsigned most_instructions = 1000;
  return !has_loops(kernel) && kernel.getInstructionCount() <= most_instructions &&
         any_of(instructions(kernel), [](const Instruction &instruction) {
           return !is_contained({"", "fabs", "fmin", "fmax", "sqrt", "fma"}, math_name(instruction));
         });
}

Value *is_whole(IRBuilderBase &builder, Argument *begin, Argument *end) {
  return call_builtin(builder, whole_group, builder.getInt1Ty(), {builder.CreateSub(end, begin)});
}

/// Sends whole groups to a copy of the body in which the guards always pass.
void copy_without(ArrayRef<ICmpInst *> guards, Argument *begin, Argument *end) {
  Function &kernel = *begin->getParent();
  BasicBlock &head = kernel.getEntryBlock();
  BasicBlock *body = head.splitBasicBlock(head.getFirstNonPHIOrDbgOrAlloca(), "edge");
  ValueToValueMapTy copy_of;
  SmallVector<BasicBlock *> copies;
  for (BasicBlock &block : drop_begin(kernel)) copy_of[&block] = copies.emplace_back(CloneBasicBlock(&block, copy_of));
  for (BasicBlock *copy : copies) copy->insertInto(&kernel);
  remapInstructionsInBlocks(copies, copy_of);
  copies.front()->setName("whole");
  head.getTerminator()->eraseFromParent();
  IRBuilder<> builder(&head);
  builder.CreateCondBr(is_whole(builder, begin, end), copies.front(), body);
  for (ICmpInst *guard : guards) replace(cast<Instruction>(copy_of[guard]), builder.getTrue());
  for (BasicBlock *copy : copies) {
    SimplifyInstructionsInBlock(copy);
    ConstantFoldTerminator(copy);
  }
  removeUnreachableBlocks(kernel);
}

} // namespace

void skip_guard_in_whole_groups(Function &kernel, unsigned first_bound) {
  using namespace PatternMatch;
  if (!is_safe_to_reorder(kernel)) return;
  Argument *begin = kernel.getArg(first_bound), *end = kernel.getArg(first_bound + 1);
  SmallVector<ICmpInst *> guards = all_of_kind<ICmpInst>(kernel);
  erase_if(guards, [&](const ICmpInst *test) {
    return test->getPredicate() != CmpInst::ICMP_SLT || !match(test->getOperand(1), m_TruncOrSelf(m_Specific(end)));
  });
  if (!guards.empty() && needs_own_copy(kernel)) return copy_without(guards, begin, end);
  for (ICmpInst *guard : guards) {
    IRBuilder<> builder(guard);
    Value *whole = is_whole(builder, begin, end);
    replace(guard, builder.CreateOr(whole, builder.Insert(guard->clone())));
  }
}

} // namespace oclcc::portable
