// A counted loop, taken apart so that its rounds can be arranged anew.
#pragma once

#include "tune/tile/survey.hpp"

namespace oclcc::tile {

/// The loop's blocks stay where they were, but run once: for the round that `counter` names.
struct OpenLoop {
  /// A variable that one round leaves for the next.
  struct Carried {
    AllocaInst *place;
    LoadInst *before;
    StoreInst *after;
  };

  /// Nothing if the number of rounds is not known at its start, or may be 2^31 or more.
  static std::optional<OpenLoop> open(BasicBlock &header, const Survey &survey);

  /// A value from before the loop that stands for one which each call of the body will be given.
  Instruction *add_parameter(Type *type);
  /// Moves the blocks to a function. Its call is alone in a block.
  CallInst *outline();
  /// The arguments of that call, with other values for the parameters that `given` has.
  static SmallVector<Value *> arguments(const CallInst &call, const Rebuilt &given);

  SetVector<BasicBlock *> blocks; ///< the header first
  BasicBlock *preheader = nullptr, *latch = nullptr;
  Instruction *counter = nullptr; ///< from 0, in 32 bits
  Value *count = nullptr;         ///< at least 1, in 32 bits
  SmallVector<Carried> carried;

  bool is_ragged = false;                     ///< indices have different counts
  std::optional<std::uint64_t> length;        ///< the count, if it is a constant
  const Argument *length_parameter = nullptr; ///< the count but for a constant, if some parameter is
};

} // namespace oclcc::tile
