// A derived type that has allocatable or pointer components. The host has it as gfortran lays it out, and the device as
// flang does.
#pragma once

#include "format/fortran_offload.hpp"
#include "offload/array_shape.hpp"

#include <string>
#include <vector>

namespace oclkit::offload {

using format::offload::MemberLayout;

struct TypeLayout {
  /// From the numbers that the host's code gives. Null if they list no type. The result lasts for ever.
  static const TypeLayout *of(const std::int64_t *numbers);

  std::int64_t host_size, device_size;
  std::vector<MemberLayout> members;
  const TypeLayout *first; ///< of the list to which the members refer

  /// Null if both sides have the same bytes for what the member holds.
  const TypeLayout *type_of(const MemberLayout &member) const {
    return member.type < 0 ? nullptr : first + member.type;
  }

  // Offsets are from the start of an array of such objects.
  std::int64_t device_offset(std::int64_t host_offset) const;

  /// Bytes or a descriptor, in an object or in one that is a part of it.
  struct Leaf {
    const MemberLayout &member;
    const TypeLayout *target; ///< of a descriptor
    std::int64_t host_offset, device_offset;

    bool is_bytes() const { return member.kind == MemberLayout::bytes; }
    /// For a descriptor in objects that start at `host`: what it describes, and its bytes on the device.
    ArrayShape shape(std::uintptr_t host) const;
    std::string translate(std::uintptr_t host) const;
    bool is_allocated_by_device(const char *descriptor) const;
  };
  /// Those that share a byte with the range of the host's offsets.
  void for_each_leaf(std::int64_t begin, std::int64_t end, const std::function<void(const Leaf &)> &visit) const;

private:
  void visit_leaves(std::int64_t host, std::int64_t device, std::int64_t begin, std::int64_t end,
                    const std::function<void(const Leaf &)> &visit) const;
};

} // namespace oclkit::offload
