// The ways in which a GPU could run one launch of an entry, and which of them a model expects to be fastest.
#pragma once

#include "launch/executor.hpp"

namespace oclkit::core {

struct Plan {
  const format::Tiling *tiling = nullptr; ///< null for the kernel as it is
  std::array<std::size_t, 3> local{};     ///< of that kernel; zeros leave it to the usual choice

  /// For the log, and for the cache.
  std::string text() const;
  bool operator==(const Plan &other) const { return tiling == other.tiling && local == other.local; }
};

/// False if the range is too small for any plan but the plain one, whatever the arguments are.
bool may_have_plans(const format::Variant &variant, const DeviceInfo &device, const IndexSpace &space);

/// Those that are worth timing, with the model's choice first.
std::vector<Plan> plans_for(const format::Variant &variant, const DeviceInfo &device, const Launch &launch);

bool is_aligned_for_tiles(const std::vector<BoundArgument> &arguments);

/// Whether a tiling can run a launch at all, given that its buffers do not overlap.
bool can_run(const format::Tiling &tiling, const DeviceInfo &device, const Launch &launch);

/// The rounds of the kernel's main loop, or a guess.
std::uint64_t length_of(const format::Tiling &tiling, const std::vector<BoundArgument> &arguments);

Grid tiling_grid(const format::Tiling &tiling, const IndexSpace &space);

} // namespace oclkit::core
