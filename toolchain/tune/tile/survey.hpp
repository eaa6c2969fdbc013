// What an item's accesses touch, and how they move from one index to the next and from one round of a loop to the next.
#pragma once

#include "tune/tile/item.hpp"

#include <llvm/Analysis/PostDominators.h>

namespace oclcc::tile {

/// An address that differs only by a constant from those of the others in its family.
struct Place {
  unsigned family = 0;
  std::int64_t offset = 0;
};

struct Access {
  /// A parameter, a variable or a table. Null stands for all that loaded pointers lead to.
  const Value *object = nullptr;
  std::int64_t size = 0;
  bool is_private = false;
  bool is_constant = false; ///< nothing writes to its object
  bool is_in_buffer = false;
  Place place;
  /// The bytes from one index to the next, in each dimension, if that is as a rule a constant.
  std::array<std::optional<std::int64_t>, 3> strides;
  /// Whether it always is.
  std::array<bool, 3> is_exact{};
  /// The bytes from one round of its innermost loop to the next, if that is a constant.
  std::optional<std::int64_t> step;
  bool is_regular = false; ///< it moves through that loop by no value that is loaded there

  bool ignores(unsigned dimension) const { return strides[dimension] == 0; }
  /// Whether neighbouring indices touch different parts of the same lines.
  bool runs_along(unsigned dimension) const { return strides[dimension] && is_near(*strides[dimension]); }
  /// Whether each of them touches a line of its own.
  bool leaps_along(unsigned dimension) const { return !ignores(dimension) && !runs_along(dimension); }
  bool runs_with_loop() const { return step && is_near(*step); }

private:
  static bool is_near(std::int64_t bytes) { return bytes != 0 && bytes >= -48 && bytes <= 48; }
};

/// It holds for the instructions that the item had when it was made.
class Survey {
public:
  /// Refuses an item that touches memory in a way that it cannot follow.
  explicit Survey(const Item &item);

  const MapVector<Instruction *, Access> &accesses() const { return accesses_; }
  /// Null for any other instruction.
  const Access *find(const Instruction *instruction) const;
  const LoopInfo &loops() const { return loops_; }

  bool varies(const Value *value, unsigned dimension) const { return varying_[dimension].contains(value); }
  bool varies(const Value *value) const { return varies(value, 0) || varies(value, 1) || varies(value, 2); }
  /// Whether all indices run a block, equally often, or none does.
  bool is_shared(const BasicBlock *block) const { return !parted_.contains(block); }

  /// Whether the loop that has this header has fewer than 2^31 rounds.
  bool is_bounded(const BasicBlock *header) const { return bounded_.contains(header); }

  /// The accesses that a work-item which is not live must leave out.
  SmallVector<Instruction *> guarded() const;

private:
  void find_objects();
  void find_strides(const Item &item, unsigned dimension);
  void find_places(const Item &item);

  Function &function_;
  LoopInfo loops_;
  MapVector<Instruction *, Access> accesses_;
  std::array<DenseSet<const Value *>, 3> varying_;
  DenseSet<const BasicBlock *> parted_, bounded_;
};

/// Where the ways from a block meet again; null if they never do.
BasicBlock *join_of(const PostDominatorTree &tree, BasicBlock *block);
/// The blocks on those ways.
SetVector<BasicBlock *> blocks_decided_by(const PostDominatorTree &tree, BasicBlock *block);

/// Whether a function still runs safely, and to its end, if these instructions give any value at all.
bool tolerates_garbage(ArrayRef<Instruction *> sources);
/// Runs each access only if `live`. A load otherwise gives zero.
void guard_accesses(ArrayRef<Instruction *> accesses, Value *live);

} // namespace oclcc::tile
