// A GPU pays for a loop's counter and test as it does for the work inside. By itself, LLVM unrolls only loops with one
// exit.
#include "tune/compact.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace oclcc::tune {

void unroll_loops_with_early_exits(Module &module, const PassOptions &passes) {
  constexpr unsigned copies = 8;
  bool any = false;
  for (Function &function : module) {
    if (function.isDeclaration() || is_compact(function)) continue;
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

} // namespace oclcc::tune
