// Which shape of work-group suits a kernel on a GPU, from what its code does.
#include "tune/passes.hpp"

namespace oclcc::tune {

std::vector<std::uint64_t> preferred_group(Function &kernel, unsigned indices) {
  // A longer kernel may need too many registers for large groups, and the search would take long.
  constexpr unsigned max_size = 400;
  if (indices == 0 || kernel.getInstructionCount() > max_size) return {};
  const LoopInfo loops{DominatorTree(kernel)};
  const auto is_index = [](const Value *value) { return builtin_name(*value) == "index"; };
  if (indices >= 2) {
    // Neighbours in a square leave a loop at about the same time, more than those in a row do.
    for (const Loop *loop : loops.getLoopsInPreorder()) {
      SmallVector<BasicBlock *> exits;
      loop->getExitingBlocks(exits);
      if (any_of(exits, [&](BasicBlock *exit) { return is_computed_from(exit->getTerminator(), is_index, true); }))
        return {16, 16, 1};
    }
    return {};
  }
  // With x[column[k]], neighbouring indices tend to read the same lines, which only one group's cache can share.
  for (const LoadInst *load : all_of_kind<LoadInst>(kernel))
    if (const Loop *loop = loops.getLoopFor(load->getParent())) {
      const auto is_loaded_by_index = [&](const Value *source) {
        return isa<LoadInst>(source) && loop->contains(cast<LoadInst>(source)) &&
               is_computed_from(source, is_index, true);
      };
      if (is_computed_from(load->getPointerOperand(), is_loaded_by_index, true)) return {1024, 1, 1};
    }
  // Smaller groups leave less of the GPU idle as they end, but a short kernel cannot afford to start so many.
  constexpr unsigned short_size = 60;
  if (!loops.empty() || kernel.getInstructionCount() > short_size) return {128, 1, 1};
  return {};
}

} // namespace oclcc::tune
