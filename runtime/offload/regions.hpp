// Runs a region whose data is present, as a launch of one of its entries.
#pragma once

#include "offload/devices.hpp"

#include <memory_resource>

namespace oclkit::offload {

/// A value that a region has captured.
struct Captured {
  std::uint64_t word = 0; ///< a number, or a pointer that has no `place`
  Place place{};
};

using Values = std::pmr::vector<Captured>;

/// What the construct's clauses say. 0 leaves a number to us.
struct Wishes {
  std::int64_t teams = 0, threads = 0;
  std::uint64_t iterations = 0; ///< a guess
  bool may_queue = false;       ///< it need not have ended when the construct does
  /// All that the construct was given, if it has moved no data, and each of its pointers leads into a mapping.
  const std::vector<std::uint64_t> *clauses = nullptr;
};

/// Returns false when the region has ended, or true if it is in the device's queue. `lock` holds the table, but not
/// while the device works.
bool run_region(Table &table, std::unique_lock<std::mutex> &lock, int device, const LinkedRegion &region,
                const Values &captured, const Wishes &wishes);

/// The same, if the region has lately run with these clauses and its data is still there. Else nothing.
std::optional<bool> repeat_region(Table &table, std::unique_lock<std::mutex> &lock, const void *id,
                                  const std::vector<std::uint64_t> &clauses, bool may_queue);

} // namespace oclkit::offload
