// The indices of one launch, and how they are divided into work-groups.
#pragma once

#include "format/module.hpp"
#include "queues/grid.hpp"

namespace oclkit::core {

/// The values that one index takes.
struct IndexRange {
  std::int64_t begin = 0;
  std::uint64_t extent = 1;
};
using IndexRanges = std::array<IndexRange, format::max_indices>;

/// Unused dimensions are [0, 1), and no end is below its begin.
struct IndexSpace {
  unsigned dimensions = 1;
  std::array<std::int64_t, 3> begin{0, 0, 0};
  std::array<std::int64_t, 3> end{1, 1, 1};
  std::array<std::size_t, 3> local{0, 0, 0}; ///< a first size of 0 lets us choose
  bool padded = false;
  /// If not null, the kernel has these indices, and the third dimension counts through the third and later ones.
  /// That is no concern of an executor's.
  const IndexRanges *folded = nullptr;

  IndexRange of_index(unsigned d) const { return folded ? (*folded)[d] : IndexRange{begin[d], extent(d)}; }
  std::uint64_t extent(unsigned d) const {
    return static_cast<std::uint64_t>(end[d]) - static_cast<std::uint64_t>(begin[d]);
  }
  std::uint64_t count() const { return extent(0) * extent(1) * extent(2); }
  bool empty() const { return extent(0) == 0 || extent(1) == 0 || extent(2) == 0; }
  bool operator==(const IndexSpace &other) const {
    return dimensions == other.dimensions && begin == other.begin && end == other.end && local == other.local &&
           padded == other.padded;
  }
};

constexpr std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return a / b + (a % b != 0 ? 1 : 0); }
constexpr std::uint64_t round_up(std::uint64_t a, std::uint64_t b) { return divide_up(a, b) * b; }

/// Throws unless each of the kernel's indices can run over the space.
void check_indices(const format::Kernel &kernel, const IndexSpace &space);

/// The most work-items that we put in one of this kernel's work-groups, given the driver's own limit.
std::size_t group_limit(const format::Variant &variant, const DeviceInfo &device, std::size_t driver_limit);

/// For an entry: whole work-groups that cover the space, with no offset. `span` is format::Variant::fast_span.
Grid entry_grid(const IndexSpace &space, const DeviceInfo &device, std::size_t limit, unsigned span = 1);

/// The variant's preferred work-group, if the space has enough of those to keep the device evenly busy; else zeros.
std::array<std::size_t, 3> preferred_group(const IndexSpace &space, const format::Variant &variant,
                                           const DeviceInfo &device);

/// For an entry with reductions, which strides over the space.
Grid reduction_grid(const IndexSpace &space, const format::Kernel &kernel, const DeviceInfo &device, std::size_t limit);

/// For a kernel in OpenCL C: exactly the space, unless that is padded. The driver chooses if any size is safe.
Grid opencl_grid(const IndexSpace &space, const format::Kernel &kernel, const DeviceInfo &device, std::size_t limit,
                 bool any_size_is_safe);

} // namespace oclkit::core
