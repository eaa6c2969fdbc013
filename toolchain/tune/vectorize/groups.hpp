// Accesses to neighbouring elements, such as the members of a struct, that each lane makes with one vector access.
#pragma once

#include "tune/vectorize/steps.hpp"

#include <deque>

namespace oclcc::vectorize {

struct Group {
  /// By position in memory. Loads may leave gaps, and may have several at one position.
  SmallVector<std::pair<unsigned, Instruction *>> members;
  /// Where the group is made: its first load, or its last store.
  Instruction *leader = nullptr;

  unsigned length() const { return members.back().first + 1; }
};

class Groups {
public:
  Groups() = default;
  Groups(const Shapes &shapes, Function &body, const Machine &machine);

  /// Null if the access is made alone.
  const Group *of(const Instruction &access) const { return owners_.lookup(&access); }
  unsigned size() const { return groups_.size(); }

private:
  std::deque<Group> groups_;
  DenseMap<const Instruction *, const Group *> owners_;
};

/// Whether the lanes' runs of elements follow each other without gaps, and are short enough to sort with shuffles.
bool is_dense(const Shapes &shapes, const Group &group);

} // namespace oclcc::vectorize
