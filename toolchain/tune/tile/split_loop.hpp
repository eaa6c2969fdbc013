// A loop's body, split into what any work-item can do for any round, and what the index must do round after round.
#pragma once

#include "tune/tile/open_loop.hpp"

namespace oclcc::tile {

/// A variable whose updates may come in any order, so that each work-item can have a part of it.
struct Partial {
  AllocaInst *place;
  unsigned kind; ///< an opcode, or Instruction::OtherOpsEnd plus an intrinsic
  Constant *identity;

  Value *combine(IRBuilderBase &builder, Value *a, Value *b) const;
};

class SplitLoop {
public:
  /// Outlines the loop, and splits the body.
  SplitLoop(OpenLoop opened, const Survey &survey);

  /// Gives each value that passes from `free` to `ordered` an array of `elements` in `memory`, and makes the two store
  /// and load it there.
  void connect(Value *memory, unsigned elements);
  /// The bytes that pass in each round.
  unsigned passed_bytes() const;

  OpenLoop loop;
  CallInst *call = nullptr; ///< of the whole body
  /// These take the call's arguments, then the round's element in those arrays, and then whether the round is live.
  /// `ordered` is null if it has nothing to do.
  Function *free = nullptr, *ordered = nullptr;
  SmallVector<Partial> partials;
  /// The accesses to buffers that `free` makes.
  SmallVector<const Access *> accesses;
  /// Whether `free` may run for a round that is not live.
  bool can_idle = false;
  /// Whether a partial is of floating-point sums or products, whose bits then depend on the tiling.
  bool reorders = false;

private:
  void find_partials();
  void find_ordered(const Survey &survey);
  void make_free(const Survey &survey);
  void make_ordered();
  Function *copy_body(ValueToValueMapTy &map, function_ref<bool(const Instruction &)> skips);

  DenseSet<const Instruction *> in_order_;
  DenseSet<const Instruction *> in_inner_loop_;
  DenseMap<const Instruction *, BasicBlock *> joins_;
  /// For each value that passes: where `free` computes it, and the call that stands for it in `ordered`.
  SmallVector<std::pair<WeakTrackingVH, CallInst *>> passed_;
  ValueToValueMapTy in_free_;
};

} // namespace oclcc::tile
