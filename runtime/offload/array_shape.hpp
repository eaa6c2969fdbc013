// Where the elements of a Fortran array are in the host's memory.
#pragma once

#include <cstdint>
#include <functional>

namespace oclkit::offload {

/// gfortran's own description of an array.
struct HostDescriptor {
  char *base;
  std::int64_t offset, element_size;
  std::int32_t version;
  std::int8_t rank, type;
  std::int16_t attribute;
  std::int64_t span;
  struct {
    std::int64_t stride, lower, upper;
  } dimensions[1];
};

struct ArrayShape {
  static constexpr int most_dimensions = 15;

  ArrayShape() = default;
  /// The elements of a pointer's target may lie further apart than their size.
  ArrayShape(const HostDescriptor &descriptor, std::int64_t rank, std::int64_t element_size, bool is_pointer);

  std::uintptr_t first = 0; ///< the address of the first element
  std::int64_t element_size = 0, rank = 0;
  struct Dimension {
    std::int64_t lower, extent, stride; ///< the stride is in bytes
  } dimensions[most_dimensions];

  std::int64_t count() const;
  /// From the lowest byte of an element to the highest.
  std::uintptr_t begin() const;
  std::size_t bytes() const;
  bool is_contiguous() const;
  /// Calls `visit` for each run of elements that have no gaps between them.
  void for_each_run(const std::function<void(std::uintptr_t begin, std::int64_t bytes)> &visit) const;
};

} // namespace oclkit::offload
