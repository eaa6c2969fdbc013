// Removes loops with several entries, which OpenCL leaves to the driver and rusticl gets wrong; and switches on wide
// integers.
#include "passes/passes.hpp"
#include "support/target.hpp"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>

namespace oclcc {
namespace {

bool needs_restructuring(Function &function) {
  if (function.isDeclaration()) return false;
  ReversePostOrderTraversal<const Function *> order(&function);
  return containsIrreducibleCFG<const BasicBlock *>(order, LoopInfo(DominatorTree(function))) ||
         any_of(all_of_kind<SwitchInst>(function),
                [](SwitchInst *choice) { return choice->getCondition()->getType()->getIntegerBitWidth() > 64; });
}

} // namespace

void make_reducible(Module &module) {
  // fix-irreducible takes only two-way branches.
  if (any_of(module, needs_restructuring)) run_passes(module, "function(lower-switch,fix-irreducible)");
}

} // namespace oclcc
