// What the link of a program with directives tells the runtime about its regions. Both are linked into that program, so
// this has no version.
#pragma once

#include <cstdint>

struct oclkit_module;

namespace oclkit::format::offload {

/// Where the value of a parameter comes from.
enum class Source : std::int32_t {
  captured, ///< the region's captured value number `position`
  variable, ///< the address of Program::variables[position]
  loaded,   ///< the device's pointer that lies `offset` bytes past where parameter `position` points
  table,    ///< all those that lie there and at multiples of `size` from there, which must be attached
};

/// The arguments that an entry takes for a parameter.
enum class Passing : std::int32_t {
  none,     ///< none; it may still be a pointer that others are loaded from
  spare,    ///< none, for a number
  expected, ///< none, for a number that must be `size`
  number,   ///< an integer of `size` bytes
  buffer,   ///< a buffer, and the pointer's distance from its start
  address,  ///< a pointer as an integer, which the entry checks at each access
  /// `count` elements of `size` bytes, from `offset` on. If that is 0 they are all that is mapped, and their number
  /// follows.
  reduction,
};

struct Parameter {
  const char *name;
  Source source;
  Passing passing;
  std::int64_t position, offset, size, count;
  std::int64_t is_written;
  std::int64_t is_logical; ///< a reduction whose elements must be 0 or 1 at the start

  bool is_number() const {
    return passing == Passing::spare || passing == Passing::expected || passing == Passing::number;
  }
};

/// A pointer in `Count` is `pointer_for` its parameter, plus an offset that is less than half of this unit.
constexpr unsigned pointer_shift = 48;
constexpr std::uint64_t pointer_for(std::uint64_t parameter) { return (2 * parameter + 3) << (pointer_shift - 1); }
/// Copies the device's bytes at such a pointer.
using Peek = void(void *context, std::uint64_t pointer, std::int64_t size, void *result);
/// Sets the iterations of each loop that it reaches, the outermost first. `values` has one for each parameter.
using Count = void(const std::uint64_t *values, Peek *peek, void *context, std::int64_t *counts);

constexpr unsigned most_indices = 7;

enum EntryFlag : std::int64_t {
  writes_elsewhere = 1, ///< it may write to memory that no parameter leads to
  is_quiet = 2,         ///< it does not print
  has_inner_loop = 4,   ///< the iterations of a loop that a team's threads share are indices too
  reads_ahead = 8,      ///< and each reads again what the team would read once, so no index may change that
};

struct Entry {
  std::int64_t kernel; ///< in the module; -1 if there is no such entry
  const Parameter *parameters;
  std::int64_t parameter_count;
  /// With a `count`, each index is an iteration. Without, the one index is a team, and their number is an argument.
  Count *count;
  std::int64_t indices;
  std::int64_t flags;
};

enum RegionFlag : std::int64_t {
  no_flags = 0,
  is_serial = 1,      ///< one work-item must run all its teams
  has_teams = 2,      ///< it has a `teams` construct
  needs_teams = 4,    ///< its iterations may count on those of their team running in order
  has_distribute = 8, ///< its teams share out a loop
};

/// A procedure of the host's that adds a variable of Fortran's to what a region captures.
struct Getter {
  void (*function)(const std::int32_t *use);
  std::int64_t use;
};

/// After its parameters, an entry takes the number of teams and that of the device.
struct Region {
  const void *id; ///< by which the host's code names it: an address, or in Fortran a number
  std::int64_t flags;
  /// The second is for launches with a pointer that is not mapped, or that must run in order.
  Entry usual, careful;
  const Getter *getters;
  std::int64_t getter_count;
};

/// One that is declared for the device. It is an export of the module.
struct Variable {
  void *host;
  const char *name;
  std::int64_t size;
};

struct Program {
  const oclkit_module *module;
  const Region *regions;
  std::int64_t region_count;
  const Variable *variables;
  std::int64_t variable_count;
  std::int64_t shares_memory; ///< it has `requires unified_shared_memory`
};

constexpr const char *register_function = "__oclkit_offload_register";

} // namespace oclkit::format::offload
