// Short loops such as `while (step < limit && size <= 4)`, in which the two tests are much of the work.
#include "tune/passes.hpp"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace oclcc::tune {
namespace {

/// The branch that ends `block`, if it goes either to `stay` or out of the loop.
BranchInst *exit_test(const Loop &loop, BasicBlock *block, const BasicBlock *stay) {
  auto *branch = dyn_cast<BranchInst>(block->getTerminator());
  return branch && branch->isConditional() && is_contained(successors(block), stay) && loop.isLoopExiting(block)
             ? branch
             : nullptr;
}

/// Merges a loop's two tests. The header remains as the test before the first round. The body gets a copy of it for the
/// next round, and repeats itself.
void join_tests(BranchInst &head_test, BranchInst &body_test, BasicBlock &exit) {
  BasicBlock &head = *head_test.getParent(), &body = *body_test.getParent();
  FoldSingleEntryPHINodes(&body);
  SmallVector<std::pair<Instruction *, PHINode *>> carried;
  ValueToValueMapTy next;
  for (Instruction &value : drop_end(head)) {
    PHINode *phi = IRBuilder<>(&body, body.begin()).CreatePHI(value.getType(), 2, value.getName());
    value.replaceUsesWithIf(phi, [&](const Use &use) {
      const auto *user = cast<Instruction>(use.getUser());
      return (isa<PHINode>(user) ? cast<PHINode>(user)->getIncomingBlock(use) : user->getParent()) == &body;
    });
    carried.emplace_back(&value, phi);
  }
  IRBuilder<> builder(&body_test);
  for (const auto &[value, phi] : carried) {
    if (auto *variable = dyn_cast<PHINode>(value)) {
      next[value] = variable->removeIncomingValue(&body);
    } else {
      Instruction *copy = builder.Insert(value->clone(), value->getName());
      RemapInstruction(copy, next, RF_IgnoreMissingLocals | RF_NoModuleLevelChanges);
      copy->dropPoisonGeneratingFlags(); // it now also runs after the last round
      next[value] = copy;
    }
    phi->addIncoming(value, &head);
    phi->addIncoming(next[value], &body);
  }

  const auto in_next_round = [&](Value *value) { return next.count(value) != 0 ? +next[value] : value; };
  const auto leaves = [&](const BranchInst &test, Value *condition) {
    return test.getSuccessor(0) == &exit ? condition : builder.CreateNot(condition);
  };
  Value *first = leaves(body_test, body_test.getCondition());
  for (PHINode &result : exit.phis()) {
    Value *early = result.getIncomingValueForBlock(&body),
          *late = in_next_round(result.getIncomingValueForBlock(&head));
    Value *same = simplifySelectInst(first, early, late, head.getDataLayout());
    result.setIncomingValueForBlock(&body, same ? same : builder.CreateSelect(first, early, late));
  }
  Value *second = leaves(head_test, in_next_round(head_test.getCondition()));
  builder.CreateCondBr(builder.CreateLogicalOr(first, second), &exit, &body);
  body_test.eraseFromParent();
  DeleteDeadPHIs(&body);
}

/// A joined loop dominates what it did before, so the analyses hold for the others.
void join_loops_of(Function &function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (Loop *loop : loops.getLoopsInPreorder()) {
    BasicBlock *head = loop->getHeader(), *body = loop->getLoopLatch(), *exit = loop->getUniqueExitBlock();
    if (loop->getNumBlocks() != 2 || !body || !exit || !is_short_arithmetic(*loop)) continue;
    BranchInst *head_test = exit_test(*loop, head, body), *body_test = exit_test(*loop, body, head);
    const auto may_run_early = [](const Instruction &instruction) {
      return isa<PHINode>(instruction) || isSafeToSpeculativelyExecute(&instruction);
    };
    if (!head_test || !body_test || !all_of(drop_end(*head), may_run_early)) continue;
    formLCSSA(*loop, dominators, &loops, nullptr);
    join_tests(*head_test, *body_test, *exit);
  }
}

} // namespace

bool is_short_arithmetic(const Loop &loop) {
  constexpr unsigned max_size = 32;
  size_t size = 0;
  for (const BasicBlock *block : loop.blocks()) {
    if (any_of(*block, [](const Instruction &i) { return i.mayReadOrWriteMemory(); })) return false;
    size += block->size();
  }
  return size <= max_size;
}

void join_loop_exits(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration()) join_loops_of(function);
}

} // namespace oclcc::tune
