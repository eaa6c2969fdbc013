// A buffer as Fortran sees an array.
#pragma once

#include <cstdint>
#include <vector>

namespace oclkit {

/// Where an array's elements are in its buffer. The first dimension is the fastest, and all numbers are of elements.
struct Shape {
  struct Dimension {
    std::int64_t extent, stride;
  };
  std::vector<Dimension> dimensions;
  std::int64_t first = 0;
  bool is_section = false;
};

/// Fortran's `first:last:step`, which counts from 1 and includes `last`. A step of 0 makes it the subscript `first`.
struct Triplet {
  std::int64_t first, last = first, step = 1;
};

} // namespace oclkit
