#include "targets/portable/kept_values.hpp"

#include <llvm/Analysis/CFG.h>

namespace oclcc::portable {
namespace {

using Choices = DenseMap<const Value *, unsigned>;

/// Removes each choice to which no other leads, until none is left. `next` gives those to which one leads.
template <class Next> void remove_open_ends(Choices &choices, Next next) {
  for (auto &[choice, arrivals] : choices) arrivals = 0;
  for (const Value *choice : make_first_range(choices))
    for (const Value *other : next(cast<Instruction>(choice)))
      if (const auto found = choices.find(other); found != choices.end()) ++found->second;
  SmallVector<const Value *> ends;
  for (const auto &[choice, arrivals] : choices)
    if (arrivals == 0) ends.push_back(choice);
  while (!ends.empty()) {
    const Value *end = ends.pop_back_val();
    choices.erase(end);
    for (const Value *other : next(cast<Instruction>(end)))
      if (const auto found = choices.find(other); found != choices.end() && --found->second == 0) ends.push_back(other);
  }
}

} // namespace

KeptValues find_kept_values(const Function &function) {
  Choices choices;
  for (const Instruction &instruction : instructions(function))
    if (isa<PHINode, SelectInst>(instruction) &&
        (instruction.getType()->isPointerTy() || instruction.getType()->isIntegerTy(64)))
      choices[&instruction] = 0;
  remove_open_ends(choices, [](const Instruction *choice) { return choice->operand_values(); });
  remove_open_ends(choices, [](const Instruction *choice) { return choice->users(); });

  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> back_edges;
  FindFunctionBackedges(function, back_edges);
  KeptValues kept;
  for (const auto &[end, head] : back_edges)
    for (const PHINode &phi : head->phis())
      if (choices.contains(&phi) && choices.contains(phi.getIncomingValueForBlock(end))) kept.insert(&phi);
  return kept;
}

} // namespace oclcc::portable
