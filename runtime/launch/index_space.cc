#include "launch/index_space.hpp"

#include <algorithm>

namespace oclkit::core {
namespace {

using Sizes = std::array<std::size_t, 3>;

std::size_t power_below(std::uint64_t n) { return std::size_t{1} << (63 - __builtin_clzll(n | 1)); }
std::size_t power_above(std::uint64_t n) {
  return n <= 1 ? 1 : 2 * power_below(std::min<std::uint64_t>(n - 1, 1 << 20));
}

// Shapes `total`, a power of two, along the space: x as far as `widest`, then y and z, then x again.
Sizes shape(const IndexSpace &space, const DeviceInfo &device, std::size_t total, std::size_t widest) {
  Sizes local{1, 1, 1};
  const auto grow = [&](unsigned d, std::size_t most) {
    most = std::min({most, power_above(space.extent(d)), device.max_group_sizes[d]});
    for (; total > 1 && 2 * local[d] <= most; total /= 2) local[d] *= 2;
  };
  grow(0, widest);
  grow(1, total);
  grow(2, total);
  grow(0, total * local[0]);
  return local;
}

// PoCL compiles again for each size, so there are only a few, and they lie along x.
Sizes cpu_group(const IndexSpace &space, const DeviceInfo &device, std::size_t limit) {
  const std::uint64_t width = space.extent(0);
  limit = power_below(std::min(limit, device.max_group_sizes[0]));
  for (const std::size_t size : {1024, 128, 64, 8}) {
    const bool little_padding = round_up(width, size) - width <= width / 8 || size == 8;
    if (little_padding && width >= size / 2 && space.count() / size >= std::uint64_t{4} * device.compute_units)
      return {std::min(size, limit), 1, 1};
  }
  return {1, 1, 1};
}

Sizes gpu_group(const IndexSpace &space, const DeviceInfo &device, std::size_t limit) {
  // Smaller groups, if that is what it takes to give each compute unit a few.
  std::size_t total = 256;
  while (total > 64 && space.count() / total < std::uint64_t{4} * device.compute_units) total /= 2;
  if (space.count() / total < device.compute_units) total = 32;
  std::size_t widest = 128;
  while (widest > 32 && round_up(space.extent(0), widest) - space.extent(0) > space.extent(0) / 16) widest /= 2;
  return shape(space, device, std::min(total, power_below(limit)), widest);
}

Sizes default_group(const IndexSpace &space, const DeviceInfo &device, std::size_t limit) {
  return device.is_cpu() ? cpu_group(space, device, limit) : gpu_group(space, device, limit);
}

Grid covering(const IndexSpace &space, const Sizes &local) {
  Grid grid;
  grid.dimensions = space.dimensions;
  grid.local = local;
  for (unsigned d = 0; d < 3; ++d) grid.global[d] = round_up(space.extent(d), local[d]);
  return grid;
}

std::string sizes_text(const Sizes &sizes) {
  return std::to_string(sizes[0]) + "x" + std::to_string(sizes[1]) + "x" + std::to_string(sizes[2]);
}

} // namespace

void check_indices(const format::Kernel &kernel, const IndexSpace &space) {
  // Work-groups are padded, and loops take long steps, so every image computes numbers somewhat past the end.
  constexpr std::int64_t largest_end = INT64_MAX - (std::int64_t{1} << 32) + 1;
  for (unsigned d = 0; d < std::min<std::size_t>(kernel.parameters.size(), format::max_indices) && !space.empty();
       ++d) {
    const format::Parameter &index = kernel.parameters[d];
    if (index.role != format::Role::index) return;
    // With --entry, and in Fortran, an index may be narrower than the range.
    const bool is_signed = index.type.kind == format::TypeKind::signed_;
    const std::int64_t highest = INT64_MAX >> (63 - std::min<std::uint64_t>(8 * index.type.size - is_signed, 63));
    const std::int64_t begin = space.of_index(d).begin;
    const auto end = static_cast<std::int64_t>(begin + space.of_index(d).extent);
    if (begin < (is_signed ? -highest - 1 : 0) || end - 1 > highest)
      throw Error(kernel.name + ": the index '" + index.name + "' is '" + index.spelling +
                      "', which cannot hold every number from " + std::to_string(begin) + " up to " +
                      std::to_string(end),
                  CL_INVALID_GLOBAL_WORK_SIZE);
    if (end > largest_end)
      throw Error(kernel.name + ": the range of the index '" + index.name + "' ends at " + std::to_string(end) +
                      ", but an index must be below 2^63 - 2^32; start the range at 0, and add an offset in the kernel",
                  CL_INVALID_GLOBAL_WORK_SIZE);
  }
}

std::size_t group_limit(const format::Variant &variant, const DeviceInfo &device, std::size_t driver_limit) {
  constexpr std::uint64_t safe_stack = 1 << 20;
  if (!device.is_cpu() || variant.private_size == 0) return driver_limit;
  return std::clamp<std::uint64_t>(safe_stack / variant.private_size, 1, driver_limit);
}

Grid entry_grid(const IndexSpace &space, const DeviceInfo &device, std::size_t limit, unsigned span) {
  IndexSpace items = space;
  const unsigned last = space.dimensions - 1;
  if (span > 1) items.end[last] = space.begin[last] + static_cast<std::int64_t>(divide_up(space.extent(last), span));
  return covering(items, space.local[0] != 0 ? space.local : default_group(items, device, limit));
}

Sizes preferred_group(const IndexSpace &space, const format::Variant &variant, const DeviceInfo &device) {
  if (variant.preferred_group.empty()) return {};
  Sizes local{variant.preferred_group[0], variant.preferred_group[1], variant.preferred_group[2]};
  if (device.is_cpu()) {
    // A square is a sign of uneven work. PoCL deals groups out in long runs, so that needs small ones.
    if (local[1] == 1 || variant.private_size != 0) return {};
    local[1] = 1;
  }
  const std::size_t total = local[0] * local[1] * local[2];
  for (unsigned d = 0; d < 3; ++d)
    if (local[d] > device.max_group_sizes[d] || (local[d] > 1 && space.extent(d) < 4 * local[d])) return {};
  return total <= device.max_group && space.count() / total >= std::uint64_t{8} * device.compute_units ? local
                                                                                                       : Sizes{};
}

Grid reduction_grid(const IndexSpace &space, const format::Kernel &kernel, const DeviceInfo &device,
                    std::size_t limit) {
  limit = power_below(std::min<std::size_t>(limit, format::max_reduction_group));
  const std::size_t asked = space.local[0] * space.local[1] * space.local[2];
  if (asked != 0 && (asked != power_below(asked) || asked > limit))
    throw Error(kernel.name + ": with reductions, the work-group size must be a power of two of at most " +
                    std::to_string(limit) + ", not " + sizes_text(space.local),
                CL_INVALID_WORK_GROUP_SIZE);
  Grid grid = covering(space, asked != 0        ? space.local
                              : device.is_cpu() ? Sizes{1, 1, 1}
                                                : gpu_group(space, device, limit));

  // A GPU wants just enough groups to fill it. On a CPU each group is one work-item with a stretch of its own.
  constexpr std::uint64_t most_partial_bytes = 16 << 20;
  std::uint64_t groups = std::uint64_t{device.is_cpu() ? 32U : 8U} * device.compute_units;
  groups = std::clamp<std::uint64_t>(most_partial_bytes / kernel.partial_size, 1, std::max<std::uint64_t>(groups, 1));
  for (unsigned step = 0; step < 3; ++step) {
    const unsigned d = device.is_cpu() ? 2 - step : step;
    const std::uint64_t along = std::min<std::uint64_t>(grid.global[d] / grid.local[d], groups);
    grid.global[d] = along * grid.local[d];
    groups /= along;
  }
  return grid;
}

Grid opencl_grid(const IndexSpace &space, const format::Kernel &kernel, const DeviceInfo &device, std::size_t limit,
                 bool any_size_is_safe) {
  Grid grid;
  grid.dimensions = space.dimensions;
  grid.local = space.local;
  for (unsigned d = 0; d < 3; ++d) {
    if (space.begin[d] < 0)
      throw Error(kernel.name + ": the range of an OpenCL C kernel cannot begin below 0, at " +
                      std::to_string(space.begin[d]),
                  CL_INVALID_GLOBAL_OFFSET);
    grid.offset[d] = space.begin[d];
    grid.global[d] = space.extent(d);
  }
  if (!kernel.required_group.empty()) {
    const Sizes required{kernel.required_group[0], kernel.required_group[1], kernel.required_group[2]};
    if (space.local[0] != 0 && space.local != required)
      throw Error(kernel.name + " requires the work-group size " + sizes_text(required) + ", not " +
                      sizes_text(space.local),
                  CL_INVALID_WORK_GROUP_SIZE);
    grid.local = required;
    grid.dimensions = std::max(space.dimensions, required[2] > 1 ? 3U : required[1] > 1 ? 2U : 1U);
  } else if (space.local[0] == 0 && space.padded) {
    grid.local = default_group(space, device, limit);
  } else if (space.local[0] == 0 && !any_size_is_safe && !space.empty()) {
    grid.local = {power_below(std::min(limit, device.max_group_sizes[0])), 1, 1};
    while (grid.global[0] % grid.local[0] != 0) grid.local[0] /= 2;
  }
  for (unsigned d = 0; d < 3 && space.padded; ++d) grid.global[d] = round_up(grid.global[d], grid.local[d]);
  return grid;
}

} // namespace oclkit::core
