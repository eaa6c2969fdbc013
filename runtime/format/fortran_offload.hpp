// What the host's code for Fortran's directives tells the runtime. Objects hold these numbers, so none may change.
#pragma once

#include <cstdint>

namespace oclkit::format::offload {

/// How a construct uses a variable.
enum Use : std::int32_t {
  copy_to = 1 << 0,
  copy_from = 1 << 1,
  copy_always = 1 << 2,
  use_deletes = 1 << 3,
  use_requires = 1 << 4, ///< it must be present
  use_implicit = 1 << 5, ///< no clause names it, and a part of it may be present
  use_deep = 1 << 6,     ///< with its allocatable components
  use_declared = 1 << 7, ///< it is present for as long as it exists
  use_assumed_size = 1 << 8,
  use_on_host = 1 << 9, ///< it is private, so a run on the host must leave it as it was

  // A launch's region takes a word for whether each of these is there, and then:
  by_value = 1 << 11,         ///< a word for each 8 bytes
  by_present_value = 1 << 12, ///< with that: the device's value, if it is present
  by_address =
      1 << 13, ///< a pointer, the size of an element, and each dimension's lower bound, extent and stride in bytes
  of_a_copy = 1 << 14,    ///< with that: the address is that of a private copy
  of_nothing = 1 << 15,   ///< with that: the address is null
  without_gaps = 1 << 16, ///< with that: the region knows no strides
};

/// For a derived type, the host's code gives the number of types, and for each: its size on the host and on the device,
/// the number of its members, and these for each of them.
struct MemberLayout {
  enum Kind : std::int64_t { bytes, objects, allocatable, pointer }; // NOLINT(performance-enum-size)

  std::int64_t kind, host_offset, device_offset;
  std::int64_t size; ///< the number of bytes or of objects; or the host's size of an element that is pointed to
  std::int64_t rank, type_code;
  std::int64_t type; ///< its position in the list; -1 if both sides have the same bytes
};

/// What the host does when a directive stands alone.
enum class Move : std::int32_t { enter, leave, update, enter_counted, leave_counted };

} // namespace oclkit::format::offload
