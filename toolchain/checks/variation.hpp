// How the values of a flattened kernel differ from one index to the next.
#pragma once

#include "format/module.hpp"
#include "support/llvm.hpp"

#include <llvm/Analysis/LoopInfo.h>

namespace oclcc::checks {

constexpr std::uint8_t every_dimension = (1 << format::max_indices) - 1;

/// The first four are sets of the range's dimensions, with one bit for each.
struct Variation {
  std::uint8_t possibly = 0; ///< along the other dimensions it is certain to be the same
  std::uint8_t computed = 0; ///< it is computed from these indices
  std::uint8_t loaded = 0;   ///< by way of data that they select
  std::uint8_t folded = 0;   ///< by way of a division, remainder or mask, which gives several of them one value
  bool iterates = false;     ///< it changes as a loop goes round
  bool atomic = false;       ///< it comes from an operation by which indices agree among themselves

  /// Returns whether that changed anything.
  bool add(const Variation &other);
};

class Variations {
public:
  Variations(Function &item, const format::Kernel &kernel, const DominatorTree &dominators, const LoopInfo &loops);

  Variation of(const Value *value) const { return known_.lookup(value); }
  /// How the bytes at an address vary.
  Variation at(const Value *address) const;
  /// How the value that an instruction writes to memory varies.
  Variation written_by(const Instruction &instruction) const;

private:
  Variation compute(const Instruction &instruction) const;
  Variation of_paths_to(const BasicBlock &block) const;

  const DominatorTree &dominators_;
  const LoopInfo &loops_;
  /// For a block: what decides by which path it is reached.
  DenseMap<const Value *, Variation> known_;
  DenseMap<const Value *, Variation> contents_; ///< of local arrays
};

/// The address that a plain store, a copy or one of libc's string functions writes to; else null.
const Value *written_address(const Instruction &instruction);

} // namespace oclcc::checks
