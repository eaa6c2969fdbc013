// The search for one work-item, and one round of each of its loops, in which an access goes wrong. Narrowing only
// steers the search: what it finds is computed once more from the start, so a witness is never a guess.
#pragma once

#include "launch/intervals.hpp"

namespace oclkit::core {

class WitnessSearch {
public:
  explicit WitnessSearch(const std::vector<format::Node> &nodes) : nodes_(nodes), whole_(nodes_.size()) {}

  /// Says what a node with no operands is in this launch. Call `start` after the last.
  void set(std::size_t leaf, Interval value) { whole_[leaf] = value; }
  void start();

  /// Whether the access is certain to happen while `node` is in `wanted`.
  bool find(const format::BufferAccess &access, std::uint32_t node, Interval wanted);
  /// False only if `find` fails for every launch whose nodes are within those that have been set.
  bool may_find(const format::BufferAccess &access, std::uint32_t node, Interval wanted);
  /// A node's value in the witness that has just been found.
  const Interval &found(std::size_t node) const { return found_[node]; }

private:
  bool aim(const format::BufferAccess &access, std::uint32_t node, Interval wanted);
  void list_needed(const format::BufferAccess &access);
  bool narrow(std::vector<Interval> &values) const;
  bool explore(std::size_t depth);
  bool confirm(const std::vector<Interval> &values);

  const std::vector<format::Node> &nodes_;
  std::vector<Interval> whole_; ///< over the whole range
  std::vector<Interval> found_;
  std::vector<std::vector<Interval>> levels_; ///< one for each variable that has been fixed, and one before
  std::vector<std::uint32_t> needed_;         ///< the nodes that the access depends on, the last first
  std::vector<char> marks_;
  std::uint32_t guard_ = 0, goal_ = 0;
  Interval wanted_;
  int tries_left_ = 0;
  std::int64_t steps_left_ = 0;
};

} // namespace oclkit::core
