// Finds, before a launch, an access that is certain to happen and to be outside its buffer or misaligned.
#pragma once

#include "launch/bound_argument.hpp"
#include "launch/index_space.hpp"
#include "launch/witness.hpp"

namespace oclkit::core {

class AddressTable;

/// What a launch knows of the pointers in its data.
struct KnownPointers {
  const AddressTable &table;
  /// By position. One has no `data` unless its value is known.
  std::vector<BoundArgument> exports;
};

/// What a node with no operands is in a launch.
Interval leaf_value(const format::Kernel &kernel, const format::Node &leaf, const IndexSpace &space,
                    const std::vector<BoundArgument> &arguments);

/// Not thread-safe.
class BoundsCheck {
public:
  struct Problem {
    std::size_t argument;
    std::string text;          ///< to follow "but"
    bool is_in_export = false; ///< `argument` is then the export's position
  };

  /// It checks the accesses to buffer arguments; or with `pointers`, those through struct arguments and exports.
  BoundsCheck(const format::Kernel &kernel, const format::Variant &variant, const KnownPointers *pointers = nullptr);

  std::optional<Problem> find(const IndexSpace &space, const std::vector<BoundArgument> &arguments);

private:
  /// A buffer that the footprint has accesses to.
  struct Buffer {
    std::uint32_t argument;
    std::int32_t member; ///< as in format::BufferAccess
    bool is_in_export;
    std::uint32_t skew_mask; ///< the bits of its address that those accesses take to be zero
  };
  /// A set of launches. A loop whose counter is an argument or a bound would otherwise need a search for each round.
  struct Region {
    std::vector<Interval> leaves; ///< as in `leaves_`
    std::vector<Interval> rooms;  ///< the bytes that each of `buffers_` has at least, from where its pointer is
  };

  const BoundArgument &source_of(const Buffer &buffer, const std::vector<BoundArgument> &arguments) const {
    return (buffer.is_in_export ? pointers_->exports : arguments)[buffer.argument];
  }
  Interval room_of(const Buffer &buffer, const BoundArgument &argument) const;
  std::string describe_room(const Buffer &buffer, const BoundArgument &argument, const Interval &room) const;
  bool is_in_safe_region(const IndexSpace &space, const std::vector<BoundArgument> &arguments);
  bool grow_region();
  bool is_safe(const Region &region);
  std::optional<Problem> search(const std::vector<BoundArgument> &arguments);
  std::string describe_witness(const format::BufferAccess &access) const;

  const format::Kernel &kernel_;
  const format::Footprint *footprint_;
  const unsigned indices_;
  const KnownPointers *pointers_;
  std::vector<Buffer> buffers_;
  std::vector<std::pair<const format::BufferAccess *, std::size_t>> accesses_; ///< with their places in `buffers_`
  std::optional<WitnessSearch> search_;

  std::vector<std::uint32_t> leaves_; ///< the positions of the nodes that come from arguments or from the range
  Region launch_, region_;
  bool region_is_safe_ = false;
  unsigned pause_ = 0, pause_left_ = 0; ///< in launches, after the region has failed to grow
};

} // namespace oclkit::core
