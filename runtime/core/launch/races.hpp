// Refuses a launch whose indices are certain to overwrite each other's updates.
#pragma once

#include "core/launch/bounds_check.hpp"

namespace oclkit::core {

/// Not thread-safe.
class RaceCheck {
public:
  explicit RaceCheck(const format::Kernel &kernel) : kernel_(kernel) {}

  void check(const Box &box, const std::vector<Bound> &arguments) {
    if (!kernel_.races.empty() && !box.empty()) check_each(box, arguments);
  }

private:
  void check_each(const Box &box, const std::vector<Bound> &arguments);

  const format::Kernel &kernel_;
  /// For each guarded race, the values of the guard's leaves in the last launch that passed.
  std::vector<std::vector<Interval>> passed_;
};

} // namespace oclkit::core
