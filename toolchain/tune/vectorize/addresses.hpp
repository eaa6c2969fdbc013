// How addresses relate to each other, and how they move in a loop.
#pragma once

#include "support/ir.hpp"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>

namespace oclcc::vectorize {

/// An address as a sum of values times constants, plus a constant.
struct Address {
  /// Each value is a pointer, or an integer that is extended with its sign.
  std::map<const Value *, std::uint64_t> terms;
  std::int64_t offset = 0;
  const Value *object = nullptr; ///< the array that it lies in, if nothing else reaches that
  bool is_in_argument = false;
  std::int64_t size = 0;

  /// Of a load or a store.
  explicit Address(const Instruction &access);

  bool is_in_other_array(const Address &other) const;
  /// Whether the two accesses may touch a common byte, with the same values of their terms.
  bool may_overlap(const Address &other) const;

private:
  void add(const Value *value, std::uint64_t scale, unsigned depth);
};

/// The loops of a function, until it changes.
class Loops {
public:
  explicit Loops(Function &function);

  DominatorTree dominators;
  LoopInfo nest;

  /// Whether a loop ends only at its latch, after a number of rounds that is known before it.
  bool is_counted(const Loop &loop);
  /// That number, in 64 bits.
  Value *emit_rounds(const Loop &loop);
  /// That number if it is a small constant, or else 0.
  unsigned constant_rounds(const Loop &loop) {
    return is_counted(loop) ? evolution_.getSmallConstantTripCount(&loop) : 0;
  }

  /// What a value gains in each round of a loop. Null if that is not the same in each.
  const SCEV *step(const Loop &loop, Value *value);
  std::optional<std::int64_t> constant_step(const Loop &loop, Value *value);
  /// Null unless the value steps in this very loop, and its start and step can be computed before it.
  const SCEVAddRecExpr *induction(const Loop &loop, Value *value);
  /// Computes an expression before a loop.
  Value *emit(const Loop &loop, const SCEV *expression);

  /// Whether what a store writes in one round is touched by `other` in no other round.
  bool keeps_rounds_apart(const Loop &loop, StoreInst &store, Instruction &other);

  ScalarEvolution &evolution() { return evolution_; }
  bool can_emit_at(const SCEV *expression, Instruction *place);
  Value *emit_at(const SCEV *expression, Instruction *place);

private:
  TargetLibraryInfoImpl known_functions_;
  TargetLibraryInfo library_;
  AssumptionCache assumptions_;
  ScalarEvolution evolution_;
};

/// The loads and stores of a loop. Nothing if it also reaches memory in another way, or has other effects.
std::optional<SmallVector<Instruction *>> plain_accesses(const Loop &loop);

/// `start` + `rounds` * `step`, for an integer or a pointer.
Value *emit_advance(IRBuilderBase &builder, Value *start, Value *step, Value *rounds);

inline std::int64_t access_size(const Instruction &access) {
  return access.getDataLayout().getTypeStoreSize(getLoadStoreType(const_cast<Instruction *>(&access)));
}

} // namespace oclcc::vectorize
