// Interval arithmetic on the nodes of a footprint.
#pragma once

#include "format/footprint.hpp"

#include <algorithm>

namespace oclkit::core {

/// Twice as wide as any node, so that a sum or product shows whether it wraps around.
__extension__ using Wide = __int128;

/// Both ends belong to it.
struct Interval {
  Wide low = INT64_MIN, high = INT64_MAX;

  static Interval at(Wide value) { return {value, value}; }
  bool empty() const { return low > high; }
  bool is_point() const { return low == high; }
  bool is(Wide value) const { return low == value && high == value; }
  Interval operator&(const Interval &other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
  Interval operator|(const Interval &other) const { return {std::min(low, other.low), std::max(high, other.high)}; }
};

/// All that a node with operands can be, given the `values` of the nodes. If its operands are points, this is exact, or
/// is every number where C leaves the result undefined.
Interval interval_of(const format::Node &node, const Interval *values);

/// Takes from the operands' `values` some that could not make the node certain to be in `result`. Returns false if
/// none are left.
bool narrow_operands(const std::vector<format::Node> &nodes, const format::Node &node, Interval result,
                     Interval *values);

} // namespace oclkit::core
