// OpenMP's rules for the `map`, `to` and `from` clauses of one construct.
#pragma once

#include "offload/table.hpp"

#include <memory_resource>

namespace oclkit::offload {

/// Where a construct is.
struct Line {
  const char *fields; ///< ";file;function;line;column;;", or null

  /// "file:line"
  std::string text() const;
};

/// One item of a clause, as clang describes it.
struct Item {
  enum Flag : std::uint64_t {
    to = 0x1,
    from = 0x2,
    always = 0x4,
    delete_ = 0x8,
    attaches = 0x10, ///< `base` is the address of the pointer through which the item is named
    is_captured = 0x20,
    wants_address = 0x40,
    is_private = 0x80,
    is_literal = 0x100,
    is_implicit = 0x200,
    must_be_present = 0x1000,
    only_attaches = 0x4000, ///< clang 22 has this in an item of its own, in place of `attaches`
    is_strided = 0x100000000000,
    borrows = 0x200000000000,       ///< ours: if it is not present, the device may use the host's memory
    is_member = 0xffff000000000000, ///< of an earlier item
  };

  std::uintptr_t base, begin;
  std::size_t size;
  std::uint64_t flags;
  const char *name; ///< ";x[0:n];file;line;column;;", or null
  // These two are only for Fortran's.
  const TypeLayout *layout = nullptr;
  const ArrayShape *gaps = nullptr; ///< its elements, if they are not all of its bytes

  bool has(std::uint64_t flag) const { return (flags & flag) != 0; }
  /// The pointer to which the item's offsets apply.
  std::uintptr_t pointer() const;
  /// In quotes, as the clause has it.
  std::string text() const;
};

using Items = std::pmr::vector<Item>;

/// `line` is the construct's, for the trace. Each changes a mapping's count once, however many items lie in it.
void enter(Table &table, const Items &items, const Line &line);
/// Returns whether it has copied anything to the host.
bool leave(Table &table, const Items &items, const Line &line);
void update(Table &table, const Items &items, const Line &line);

/// Copies as much of an item as the mapping has.
void copy(const Mapping &mapping, const Item &item, bool to_device, const Line &line);

/// Where the item's pointer leads on the device; nothing if it is not mapped.
Place place_of(Table &table, const Item &item);

} // namespace oclkit::offload
