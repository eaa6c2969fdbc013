#include "tune/schedule.hpp"

namespace oclcc {

Schedule::Schedule(Function &function) : loops_(DominatorTree(function)) {
  const ReversePostOrderTraversal<Function *> traversal(&function);
  std::vector<BasicBlock *> order(traversal.begin(), traversal.end());
  std::stable_partition(order.begin(), order.end(),
                        [](BasicBlock *block) { return !isa<ReturnInst>(block->getTerminator()); });
  add(nullptr, order);
}

void Schedule::add(const Loop *loop, ArrayRef<BasicBlock *> order) {
  for (BasicBlock *block : order) {
    const Loop *own = loops_.getLoopFor(block);
    if (own == loop) {
      positions_[block] = blocks_.size();
      blocks_.push_back(block);
    } else if (own && own->getParentLoop() == loop && own->getHeader() == block) {
      add(own, order);
    }
  }
}

} // namespace oclcc
