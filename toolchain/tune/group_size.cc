// Which shape of work-group suits a kernel on a GPU, from what its code does.
#include "tune/passes.hpp"

namespace oclcc::tune {
namespace {

/// Whether a value is computed from something for which `matches` holds.
bool depends_on(const Value *value, function_ref<bool(const Instruction &)> matches) {
  SetVector<const Value *> sources;
  sources.insert(value);
  for (size_t next = 0; next < sources.size(); ++next)
    if (const auto *instruction = dyn_cast<Instruction>(sources[next])) {
      if (matches(*instruction)) return true;
      sources.insert(instruction->value_op_begin(), instruction->value_op_end());
    }
  return false;
}

} // namespace

std::vector<std::uint64_t> preferred_group(Function &kernel, unsigned indices) {
  // A longer kernel may need too many registers for large groups, and the search would take long.
  constexpr unsigned max_size = 400;
  if (indices == 0 || kernel.getInstructionCount() > max_size) return {};
  const LoopInfo loops{DominatorTree(kernel)};
  const auto is_index = [](const Instruction &instruction) { return builtin_name(instruction) == "index"; };
  if (indices >= 2) {
    // Neighbours in a square leave a loop at about the same time, more than those in a row do.
    for (const Loop *loop : loops.getLoopsInPreorder()) {
      SmallVector<BasicBlock *> exits;
      loop->getExitingBlocks(exits);
      if (any_of(exits, [&](BasicBlock *exit) { return depends_on(exit->getTerminator(), is_index); }))
        return {16, 16, 1};
    }
    return {};
  }
  // With x[column[k]], neighbouring indices tend to read the same lines, which only one group's cache can share.
  for (const LoadInst *load : all_of_kind<LoadInst>(kernel))
    if (const Loop *loop = loops.getLoopFor(load->getParent()))
      if (depends_on(load->getPointerOperand(), [&](const Instruction &source) {
            return isa<LoadInst>(source) && loop->contains(&source) && depends_on(&source, is_index);
          }))
        return {1024, 1, 1};
  // Smaller groups leave less of the GPU idle as they end, but a short kernel cannot afford to start so many.
  constexpr unsigned short_size = 60;
  if (!loops.empty() || kernel.getInstructionCount() > short_size) return {128, 1, 1};
  return {};
}

} // namespace oclcc::tune
