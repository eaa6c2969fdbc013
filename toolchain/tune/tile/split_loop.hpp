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
  /// The parameters that `free` has after those of the whole body: the round's element in the arrays of `passed`, and
  /// whether it is a round of the row at all; then the same for what is common to all rows.
  enum Extra : unsigned { element, live, common_element, common_live };

  /// An array in local memory, of a value that `free` stores and that `ordered` takes as one more parameter.
  struct Passed {
    Instruction *value; ///< in `free`
    Type *type;         ///< as it is stored
    bool is_common;     ///< it is the same for every row
    Value *memory = nullptr;
  };

  /// Outlines the loop, and splits the body. With `only_loads`, if any of it must be done in order, `free` has no more
  /// than the loads that walk rows.
  SplitLoop(OpenLoop opened, const Survey &survey, bool only_loads);

  /// Places the arrays of `passed` in `memory`, and makes `free` store there.
  void connect(Value *memory, unsigned elements, unsigned common_elements);
  /// The bytes that pass in each round: for each row, or for all.
  unsigned passed_bytes(bool common) const;

  OpenLoop loop;
  CallInst *call = nullptr; ///< of the whole body
  /// `ordered` is null if it has nothing to do.
  Function *free = nullptr, *ordered = nullptr;
  SmallVector<Partial> partials;
  SmallVector<Passed> passed;
  /// The accesses to buffers that `free` makes.
  SmallVector<const Access *> accesses;
  bool is_shared = false; ///< all indices run it, equally often, or none does
  /// Whether `free` may run for a round that is not live.
  bool can_idle = false;
  /// Whether a partial is of floating-point sums or products, whose bits then depend on the tiling.
  bool reorders = false;

private:
  void find_partials();
  void find_ordered(const Survey &survey);
  void keep_only_loads(const Survey &survey);
  void find_common(const Survey &survey);
  void make_free(const Survey &survey);
  void make_ordered();
  void take_parameters(ArrayRef<Instruction *> sources);
  Function *copy_body(ValueToValueMapTy &map, ArrayRef<Type *> extra, function_ref<bool(const Instruction &)> skips);

  DenseSet<const Instruction *> in_order_;
  DenseSet<const Instruction *> in_inner_loop_;
  DenseMap<const Instruction *, BasicBlock *> joins_;
  DenseSet<const Instruction *> common_; ///< loads that give every row the same value
  ValueToValueMapTy in_free_;
};

} // namespace oclcc::tile
