// How flang describes an array to the code that uses it.
#pragma once

#include "format/signature.hpp"

namespace oclkit::format {

/// flang's number for derived types, and the version of its descriptors.
constexpr int derived_type_code = 42, descriptor_version = 20180515;

/// `category` is Fortran's word, such as "real".
int type_code(std::string_view category, int kind);
int type_code(const Type &element);

struct Descriptor {
  struct Dimension {
    std::int64_t lower, extent, stride; ///< the stride is in bytes
  };

  std::uintptr_t base = 0;
  std::int64_t element_size = 0, type_code = 0;
  bool is_pointer = false; ///< or else an allocatable
  std::vector<Dimension> dimensions{};

  std::string bytes() const;
};

} // namespace oclkit::format
