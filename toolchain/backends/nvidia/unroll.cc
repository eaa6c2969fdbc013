// A GPU pays for a loop's counter and test as it does for the work inside. By itself, LLVM unrolls only loops with one
// exit.
#include "backends/nvidia/nvidia.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace oclcc::nvidia {
namespace {

constexpr unsigned copies = 8;
constexpr unsigned max_size = 32;

/// Where a loop waits for memory, its counter costs nothing.
bool is_short_arithmetic(const Loop &loop) {
  size_t size = 0;
  for (const BasicBlock *block : loop.blocks()) {
    if (any_of(*block, [](const Instruction &i) { return i.mayReadOrWriteMemory(); })) return false;
    size += block->size();
  }
  return size <= max_size;
}

/// LLVM may have joined the two tests in one branch: `while (step < limit & other)`. Gives the count its own again.
void split_exit(const Loop &loop) {
  using namespace PatternMatch;
  BasicBlock *latch = loop.getLoopLatch();
  auto *branch = latch ? dyn_cast<BranchInst>(latch->getTerminator()) : nullptr;
  if (!branch || !branch->isConditional()) return;
  const bool stays_if_true = loop.contains(branch->getSuccessor(0));
  Value *count = nullptr, *other = nullptr;
  if (stays_if_true ? !match(branch->getCondition(), m_LogicalAnd(m_Value(count), m_Value(other)))
                    : !match(branch->getCondition(), m_LogicalOr(m_Value(count), m_Value(other))))
    return;
  if (!isa<ICmpInst>(count)) std::swap(count, other);
  if (!isa<ICmpInst>(count)) return;
  BasicBlock *exit = branch->getSuccessor(stays_if_true), *counting = latch->splitBasicBlock(branch);
  Instruction *jump = latch->getTerminator();
  IRBuilder<> builder(jump);
  builder.CreateCondBr(builder.CreateFreeze(other), stays_if_true ? counting : exit, stays_if_true ? exit : counting);
  jump->eraseFromParent();
  branch->setCondition(count);
  for (PHINode &result : exit->phis()) result.addIncoming(result.getIncomingValueForBlock(counting), latch);
}

} // namespace

void unroll_loops_with_early_exits(Module &module, const PassOptions &passes) {
  bool any = false;
  for (Function &function : module) {
    if (function.isDeclaration()) continue;
    const LoopInfo joined{DominatorTree(function)};
    for (const Loop *loop : joined.getLoopsInPreorder())
      if (loop->isInnermost() && loop->getExitingBlock() && is_short_arithmetic(*loop)) split_exit(*loop);
    const LoopInfo loops{DominatorTree(function)};
    for (Loop *loop : loops.getLoopsInPreorder()) {
      const bool suits = loop->isInnermost() && !loop->getExitingBlock() && is_short_arithmetic(*loop);
      if (suits) addStringMetadataToLoop(loop, "llvm.loop.unroll.count", copies);
      any |= suits;
    }
  }
  if (!any) return;
  cl::Option *allowed = cl::getRegisteredOptions().lookup("unroll-runtime-multi-exit");
  allowed->addOccurrence(0, allowed->ArgStr, "true");
  run_passes(module, "function(loop-unroll<O0>,instcombine<no-verify-fixpoint>,simplifycfg)", passes);
}

} // namespace oclcc::nvidia
