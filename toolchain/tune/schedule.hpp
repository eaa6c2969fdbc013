// The order in which a gang runs a function's blocks.
#pragma once

#include "support/ir.hpp"

#include <llvm/Analysis/LoopInfo.h>

namespace oclcc {

/// A topological order in which each loop is unbroken and ends with its latch, and the return is last. A gang always
/// runs the earliest block that a lane waits at, so lanes that part meet again as early as they can.
class Schedule {
public:
  explicit Schedule(Function &function);

  ArrayRef<BasicBlock *> blocks() const { return blocks_; }
  unsigned position(const BasicBlock *block) const { return positions_.lookup(block); }
  const LoopInfo &loops() const { return loops_; }

private:
  void add(const Loop *loop, ArrayRef<BasicBlock *> order);

  LoopInfo loops_;
  std::vector<BasicBlock *> blocks_;
  DenseMap<const BasicBlock *, unsigned> positions_;
};

/// A block such as a failed assert's. One lane that reaches it ends the launch, so it never parts the lanes.
inline bool is_dead_end(const BasicBlock *block) { return isa<UnreachableInst>(block->getTerminator()); }

} // namespace oclcc
