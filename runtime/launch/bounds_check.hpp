// Finds, before a launch, an access that is certain to happen and to be outside its buffer or misaligned.
#pragma once

#include "launch/bound_argument.hpp"
#include "launch/index_space.hpp"
#include "launch/witness.hpp"

namespace oclkit::core {

/// What a node with no operands is in a launch.
Interval leaf_value(const format::Kernel &kernel, const format::Node &leaf, const IndexSpace &space,
                    const std::vector<BoundArgument> &arguments);

/// Not thread-safe.
class BoundsCheck {
public:
  struct Problem {
    std::size_t argument;
    std::string text; ///< to follow "but"
  };

  BoundsCheck(const format::Kernel &kernel, const format::Variant &variant);

  std::optional<Problem> find(const IndexSpace &space, const std::vector<BoundArgument> &arguments);

private:
  /// A buffer that the footprint has accesses to.
  struct Buffer {
    std::uint32_t argument;
    std::uint32_t skew_mask; ///< the bits of its address that those accesses take to be zero
  };
  /// A set of launches. A loop whose counter is an argument or a bound would otherwise need a search for each round.
  struct Region {
    std::vector<Interval> leaves;     ///< as in `leaves_`
    std::vector<std::uint64_t> sizes; ///< the least of each argument that is in `buffers_`
  };

  std::uint64_t size_of(const BoundArgument &argument) const;
  bool is_in_safe_region(const IndexSpace &space, const std::vector<BoundArgument> &arguments);
  bool grow_region();
  bool is_safe(const Region &region);
  std::optional<Problem> search(const std::vector<BoundArgument> &arguments);
  std::string describe_witness(const format::BufferAccess &access) const;

  const format::Kernel &kernel_;
  const format::Footprint *footprint_;
  const unsigned indices_;
  std::vector<Buffer> buffers_;
  std::optional<WitnessSearch> search_;

  std::vector<std::uint32_t> leaves_; ///< the positions of the nodes that come from arguments or from the range
  Region launch_, region_;
  bool region_is_safe_ = false;
  unsigned pause_ = 0, pause_left_ = 0; ///< in launches, after the region has failed to grow
};

} // namespace oclkit::core
