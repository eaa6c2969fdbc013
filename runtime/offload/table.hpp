// The host's memory that is present on one device. It knows no directive.
#pragma once

#include "offload/bound_region.hpp"
#include "offload/type_layout.hpp"

#include <mutex>
#include <unordered_map>

namespace oclkit::offload {

struct Mapping {
  static constexpr std::uint64_t forever = UINT64_MAX;

  std::uintptr_t begin, end;
  Place start;
  std::uint64_t references = 0;
  std::uintptr_t base = 0;            ///< of an array section, which may lie before it
  std::uint64_t counted_by = 0;       ///< the last of the table's `constructs` that has changed `references`
  bool is_holder = false;             ///< it was made only to hold attached pointers
  bool is_borrowed = false;           ///< the device uses the host's own bytes
  std::uint64_t entered = 0;          ///< how many of `references` are from OpenACC's `enter data`
  const TypeLayout *layout = nullptr; ///< of its elements, if the device has them otherwise than the host

  Place at(std::uintptr_t host) const {
    const auto offset = static_cast<std::int64_t>(host - begin);
    return start + (layout ? layout->device_offset(offset) : offset);
  }
  bool holds(std::uintptr_t first, std::size_t bytes) const { return begin <= first && first + bytes <= end; }
};

/// Whoever uses it holds `mutex`.
class Table {
public:
  explicit Table(const Device &device) : device(device) {}

  const Device device;
  std::mutex mutex;

  /// From now on, all of the host's memory but the variables that are listed is present as itself.
  void share_memory();
  bool shares_memory() const { return host_.has_value(); }

  /// The first that shares a byte with the range; null if there is none.
  Mapping *overlapping(std::uintptr_t begin, std::size_t bytes);
  /// What a pointer leads into, just past, or by an array section's offset to.
  Mapping *behind(std::uintptr_t pointer);
  Mapping &add(const Mapping &mapping);
  void remove(const Mapping &mapping);

  /// A number by which kernels can reach a place, for as long as its block lives.
  std::uintptr_t address_of(const Place &place);
  /// The place of such a number, if it lies in its block or just past it.
  Place at_address(std::uintptr_t address) const;

  /// Memory that stands for none of the host's.
  std::uintptr_t allocate(std::size_t bytes);
  /// False if `allocate` did not give the address.
  bool release(std::uintptr_t address);

  /// For Block: it changes whenever a kernel may have written to blocks that it was not given.
  std::uint64_t era = 0;
  /// Counts the events after which an attached pointer, or a recent launch's, may lead elsewhere or nowhere.
  std::uint64_t changes = 1;
  std::uint64_t constructs = 0;
  std::unordered_map<const void *, RecentLaunches> recent; ///< by the region's id

private:
  std::optional<Mapping> host_;
  std::map<std::uintptr_t, Mapping> mappings_;
  std::multimap<std::uintptr_t, std::uintptr_t> bases_; ///< the beginning of each section, by its base
  std::map<std::uintptr_t, std::weak_ptr<Block>> addresses_;
  std::map<std::uintptr_t, std::shared_ptr<Block>> allocations_;
  std::size_t next_sweep_ = 64;
};

} // namespace oclkit::offload
