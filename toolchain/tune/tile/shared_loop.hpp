// How a group runs a loop for all its indices. An index's *owner* is the work-item that runs its item. *Helpers* do
// what is free of order for many rounds at once, and pass the results on in local memory. The owner does the rest, in
// the source's order.
#pragma once

#include "tune/tile/split_loop.hpp"

namespace oclcc::tile {

/// The work-items of a group. The first `rows` are the owners.
struct Crew {
  unsigned rows, helpers;

  /// With so many indices, the owners are also the helpers, and only load for each other.
  bool is_all_owners() const { return rows == helpers; }
  /// Otherwise they have a warp to themselves, and work while the helpers are at the next rounds.
  unsigned first_helper() const { return is_all_owners() ? 0 : 32; }
  unsigned size() const { return first_helper() + helpers; }
};

/// How the helpers cover the rows of one loop, for the rounds between two barriers.
struct Coverage {
  /// With `across`, neighbouring helpers take neighbouring rows, and else neighbouring rounds.
  Coverage(const Crew &crew, const SplitLoop &split, bool across);

  Crew crew;
  bool across;
  bool goes_back = false;                    ///< if no part of it needs an order
  unsigned lanes = 1;                        ///< the helpers on one row at a time
  unsigned row_copies = 1, round_copies = 1; ///< what each of them has in flight

  unsigned rounds() const { return lanes * round_copies; }
  /// The padding puts different rows in different banks.
  unsigned pitch() const { return rounds() + 4; }
  /// Two sets of arrays take turns, if owners and helpers work at the same time.
  unsigned sets() const { return crew.is_all_owners() ? 1 : 2; }
  unsigned common_elements() const { return sets() * pitch(); }
  unsigned elements() const { return crew.rows * common_elements(); }
  std::uint64_t bytes(const SplitLoop &split) const;
};

/// Puts the group's code before the loop's call, and returns the function that the helpers call there. `memory` has
/// Coverage::bytes.
Function *share_loop(const Item &item, SplitLoop &split, const Coverage &coverage, Value *arrived, Value *memory);

/// Makes every work-item come to each of `stops` in turn, whichever way its index takes. Returns, for each, whether the
/// index has really arrived there. Values no longer dominate their uses, until restore_dominance.
SmallVector<Value *> visit_in_turn(Function &function, ArrayRef<BasicBlock *> stops);
void restore_dominance(Function &function);

} // namespace oclcc::tile
