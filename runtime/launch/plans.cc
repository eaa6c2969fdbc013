#include "launch/plans.hpp"

namespace oclkit::core {
namespace {

using format::Advice;
using format::Tiling;

/// With fewer indices, or rounds of their loops, a launch takes about as long as an empty one.
constexpr double least_work = 1 << 18;

double groups_per_unit(const Tiling &tiling, const DeviceInfo &device, const IndexSpace &space) {
  const Grid grid = tiling_grid(tiling, space);
  const std::size_t across = grid.global[0] / tiling.group;
  return static_cast<double>(across * grid.global[1] * grid.global[2]) / device.compute_units;
}

/// The part of the tiles that lies within the range.
double filling(const Tiling &tiling, const IndexSpace &space) {
  double part = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const std::uint64_t extent = space.extent(tiling.axes[axis]);
    part *= static_cast<double>(extent) / static_cast<double>(round_up(extent, tiling.tile[axis]));
  }
  return part;
}

/// Whether the range is within `slack` times of what the tiling was made for.
bool suits(const Tiling &tiling, const DeviceInfo &device, const IndexSpace &space, double slack) {
  const double groups = groups_per_unit(tiling, device, space);
  // A group that has few indices, and helpers for them, loses little by a part that is empty.
  const bool is_filled = tiling.tile[0] * tiling.tile[1] < tiling.group || filling(tiling, space) * slack >= 0.6;
  return is_filled && groups * slack >= tiling.least_groups &&
         (tiling.most_groups == 0 || groups <= tiling.most_groups * slack);
}

double slack_of(const Tiling &tiling) { return tiling.advice == Advice::possible ? 1 : 4; }

bool is_large(const DeviceInfo &device, const IndexSpace &space) {
  return space.count() >= std::uint64_t{4096} * device.compute_units;
}

} // namespace

std::string Plan::text() const {
  const auto sizes = [](const auto &three) {
    return std::to_string(three[0]) + "x" + std::to_string(three[1]) + "x" + std::to_string(three[2]);
  };
  if (tiling) return "tiles of " + sizes(tiling->tile) + " for " + std::to_string(tiling->group) + " work-items";
  return local[0] == 0 ? "no tiles" : "no tiles, in groups of " + sizes(local);
}

Grid tiling_grid(const Tiling &tiling, const IndexSpace &space) {
  Grid grid;
  grid.dimensions = space.dimensions;
  grid.local = {tiling.group, 1, 1};
  for (unsigned axis = 0; axis < 3; ++axis)
    grid.global[axis] = divide_up(space.extent(tiling.axes[axis]), tiling.tile[axis]) * grid.local[axis];
  return grid;
}

std::uint64_t length_of(const Tiling &tiling, const std::vector<BoundArgument> &arguments) {
  if (tiling.length_argument < 0) return std::max<std::uint64_t>(tiling.least_length, 1);
  const std::uint64_t length = arguments[tiling.length_argument].number;
  return length > INT32_MAX ? 1 : std::max<std::uint64_t>(length, 1);
}

bool is_aligned_for_tiles(const std::vector<BoundArgument> &arguments) {
  return std::all_of(arguments.begin(), arguments.end(), [](const BoundArgument &argument) {
    return (argument.storage                ? argument.skew
            : argument.parameter->is_offset ? argument.number
                                            : 0) %
               format::tiled_alignment ==
           0;
  });
}

bool can_run(const Tiling &tiling, const DeviceInfo &device, const Launch &launch) {
  const IndexSpace &space = launch.space;
  for (unsigned d = 0; d < 3; ++d)
    if (space.begin[d] < 0 || space.end[d] > format::max_tiled_index) return false;
  if (tiling.table_argument >= 0 && (launch.arguments[tiling.table_argument].bytes > tiling.most_table_bytes ||
                                     tiling.most_table_bytes > device.local_memory))
    return false;
  const Grid grid = tiling_grid(tiling, space);
  return tiling.group <= std::min(device.max_group, device.max_group_sizes[0]) && grid.global[0] <= INT32_MAX &&
         grid.global[1] <= 65535 && grid.global[2] <= 65535 && is_aligned_for_tiles(launch.arguments);
}

bool may_have_plans(const format::Variant &variant, const DeviceInfo &device, const IndexSpace &space) {
  return is_large(device, space) ||
         std::any_of(variant.tilings.begin(), variant.tilings.end(), [&](const Tiling &tiling) {
           return suits(tiling, device, space, slack_of(tiling)) &&
                  (tiling.least_length != 0 || static_cast<double>(space.count()) >= least_work);
         });
}

std::vector<Plan> plans_for(const format::Variant &variant, const DeviceInfo &device, const Launch &launch) {
  const IndexSpace &space = launch.space;
  const Tiling *advised = nullptr;
  std::vector<Plan> plans(1);
  for (const Tiling &tiling : variant.tilings) {
    const std::uint64_t length = length_of(tiling, launch.arguments);
    if (!can_run(tiling, device, launch) || !suits(tiling, device, space, slack_of(tiling)) ||
        8 * length < tiling.least_length ||
        static_cast<double>(space.count()) * static_cast<double>(length) < least_work)
      continue;
    if (!advised && tiling.advice != Advice::possible && suits(tiling, device, space, 1) &&
        length >= tiling.least_length)
      plans[0].tiling = advised = &tiling;
    else
      plans.push_back({&tiling});
  }
  // A trial of the plain kernel may cost as much as ten launches.
  if (advised && advised->advice == Advice::sure &&
      (advised->length_argument < 0 ||
       length_of(*advised, launch.arguments) >= std::max<std::uint64_t>(advised->least_length, 64)))
    return plans;
  if (advised) plans.emplace_back();
  if (!advised && is_large(device, space)) {
    using Sizes = std::array<std::size_t, 3>;
    for (const Sizes &local : space.dimensions == 1 ? std::array{Sizes{128, 1, 1}, Sizes{512, 1, 1}}
                                                    : std::array{Sizes{32, 8, 1}, Sizes{256, 1, 1}})
      if (local[0] * local[1] <= std::min(device.max_group, device.max_group_sizes[0]) && local[0] <= space.extent(0) &&
          local[1] <= std::min<std::uint64_t>(space.extent(1), device.max_group_sizes[1]))
        plans.push_back({nullptr, local});
  }
  return plans;
}

} // namespace oclkit::core
