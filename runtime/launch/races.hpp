// Refuses a launch whose indices are certain to overwrite each other's updates.
#pragma once

#include "launch/bounds_check.hpp"

namespace oclkit::core {

/// Not thread-safe.
class RaceCheck {
public:
  explicit RaceCheck(const format::Kernel &kernel) : kernel_(kernel) {}

  void check(const IndexSpace &space, const std::vector<BoundArgument> &arguments) {
    if (!kernel_.races.empty() && !space.empty()) check_each(space, arguments);
  }

private:
  void check_each(const IndexSpace &space, const std::vector<BoundArgument> &arguments);

  const format::Kernel &kernel_;
  /// For each guarded race, the values of the guard's leaves in the last launch that passed. They save the search
  /// when `Launcher::has_passed` cannot: at each launch of a loop that passes its step's number.
  std::vector<std::vector<Interval>> passed_;
};

} // namespace oclkit::core
