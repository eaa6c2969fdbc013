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
  /// With `across`, neighbouring helpers take neighbouring rows, and else neighbouring rounds. It tries to stay within
  /// `most_bytes`.
  Coverage(const Crew &crew, const SplitLoop &split, bool across, std::uint64_t most_bytes);

  Crew crew;
  bool across;
  bool goes_back = false;                    ///< if no part of it needs an order
  unsigned lanes = 1;                        ///< the helpers on one row at a time
  unsigned row_copies = 1, round_copies = 1; ///< what each of them has in flight
  /// The turns whose rounds the arrays hold, a power of two. With two, owners and helpers can work at the same time.
  /// More are for a later loop to read.
  unsigned turns;

  unsigned rounds() const { return lanes * round_copies; }
  unsigned capacity() const { return turns * rounds(); }
  /// The padding puts different rows in different banks.
  unsigned pitch() const { return capacity() + 4; }
  std::uint64_t bytes(const SplitLoop &split) const;
};

/// What a loop has left in its arrays.
struct Leftover {
  unsigned pitch = 0;
  Value *is_whole = nullptr; ///< whether they have all its rounds
};

/// Puts the group's code before the loop's call, and returns the function that the helpers call there. `memory` has
/// Coverage::bytes. It reads the leftover of SplitLoop::earlier, and adds its own.
Function *share_loop(const Item &item, SplitLoop &split, const Coverage &coverage, Value *arrived, Value *memory,
                     DenseMap<const SplitLoop *, Leftover> &leftovers);

/// Makes every work-item come to each of `stops` in turn, whichever way its index takes. Returns, for each, whether the
/// index has really arrived there. Values no longer dominate their uses, until restore_dominance.
SmallVector<Value *> visit_in_turn(Function &function, ArrayRef<BasicBlock *> stops);
void restore_dominance(Function &function);

} // namespace oclcc::tile
