// A loop that ends when a pointer reaches another, as those over C++'s iterators do, needs a division to know its
// length. LLVM finds that too dear and does not unroll it, though a GPU gains far more. So such a loop gets a counter.
#include "tune/compact.hpp"
#include "tune/evolution.hpp"

namespace oclcc::tune {
namespace {

void add_counter(const Loop &loop, ScalarEvolution &scalars) {
  BasicBlock *header = loop.getHeader(), *before = loop.getLoopPreheader(), *latch = loop.getLoopLatch();
  auto *branch = before && latch == loop.getExitingBlock() ? dyn_cast<BranchInst>(latch->getTerminator()) : nullptr;
  const auto *test = branch ? dyn_cast<ICmpInst>(branch->getCondition()) : nullptr;
  if (!test || !test->getOperand(0)->getType()->isPointerTy()) return;
  const SCEV *repeats = scalars.getBackedgeTakenCount(&loop);
  SCEVExpander expander = make_expander(scalars);
  if (isa<SCEVCouldNotCompute, SCEVConstant>(repeats) || !expander.isSafeToExpandAt(repeats, before->getTerminator()))
    return;

  Type *type = repeats->getType();
  Value *last = expander.expandCodeFor(repeats, type, before->getTerminator());
  PHINode *round = IRBuilder<>(header, header->begin()).CreatePHI(type, 2, "round");
  IRBuilder<> builder(branch);
  round->addIncoming(ConstantInt::get(type, 0), before);
  round->addIncoming(builder.CreateAdd(round, ConstantInt::get(type, 1)), latch);
  branch->setCondition(
      builder.CreateICmp(branch->getSuccessor(0) == header ? CmpInst::ICMP_NE : CmpInst::ICMP_EQ, round, last));
  scalars.forgetLoop(&loop);
}

} // namespace

void count_pointer_loops(Module &module) {
  run_passes(module, "function(loop-simplify)");
  for (Function &function : module) {
    if (function.isDeclaration() || is_compact(function)) continue;
    Evolution evolution(function);
    for (const Loop *loop : evolution.loops.getLoopsInPreorder())
      if (loop->isInnermost() && loop->getLoopLatch()) add_counter(*loop, evolution.scalars);
  }
}

} // namespace oclcc::tune
