// A loop over a stencil's points or a lattice's directions has a few rounds. Unrolled, its tables become constants, its
// private arrays become values, and its accesses get fixed distances from each other.
#include "tune/vectorize/addresses.hpp"
#include "tune/vectorize/steps.hpp"

#include <llvm/Transforms/Utils/LoopUtils.h>

namespace oclcc::vectorize {
namespace {

constexpr unsigned most_rounds = 32, most_unrolled_instructions = 2000;

/// Marks the innermost loops that fit. Returns whether there were any.
bool mark_short_loops(Function &item) {
  Loops loops(item);
  unsigned size = item.getInstructionCount();
  bool any = false;
  for (Loop *loop : loops.nest.getLoopsInPreorder()) {
    const unsigned rounds = loops.constant_rounds(*loop);
    const std::optional<SmallVector<Instruction *>> accesses = plain_accesses(*loop);
    if (!loop->isInnermost() || rounds == 0 || rounds > most_rounds || !accesses || accesses->empty() ||
        hasUnrollTransformation(loop) != TM_Unspecified)
      continue;
    unsigned more = 0;
    for (const BasicBlock *block : loop->blocks()) more += (rounds - 1) * block->size();
    // Branches in each round would each need masks of their own.
    if (size + more > most_unrolled_instructions || rounds * loop->getNumBlocks() > 4 * most_rounds) continue;
    size += more;
    LLVMContext &context = item.getContext();
    loop->setLoopID(makePostTransformationMetadata(
        context, loop->getLoopID(), {}, MDNode::get(context, MDString::get(context, "llvm.loop.unroll.full"))));
    any = true;
  }
  return any;
}

} // namespace

void unroll_short_loops(Function &item) {
  for (unsigned depth = 0; depth < 3 && has_loops(item) && mark_short_loops(item); ++depth) flatten(item, true);
}

} // namespace oclcc::vectorize
