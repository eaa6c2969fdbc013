// Where a kernel reads and writes its buffers, as far as that follows from its range and its integer arguments.
#pragma once

#include "format/signature.hpp"

namespace oclkit::format {

/// One integer that a work-item computes. Its operands are earlier nodes, by position.
struct Node {
  enum class Op {
    constant,    ///< `value`
    unknown,     ///< anything, such as what a buffer holds
    argument,    ///< the signed number of `bits` at byte `b` of the parameter at position `a`
    present,     ///< 1 unless the buffer at position `a` is null
    index,       ///< in dimension `a`
    range_begin, ///< OpenCL C's get_global_offset(a)
    range_size,  ///< get_global_size(a)
    group_size,  ///< get_local_size(a)
    counter,     ///< a loop's round, from 0 to at most the node `a`; `value` tells loops apart
    power,       ///< of two
    add,
    subtract,
    multiply,
    divide,
    remainder,
    shift_right,
    bit_and,
    bit_or,
    bit_xor,
    less,
    equal,
    select, ///< a ? b : c
  };
  Op op = Op::unknown;
  /// Operands are signed, and a result wraps around to a signed number of so many bits. Truth is 1 or 0.
  std::uint32_t bits = 64;
  std::uint32_t a = 0, b = 0, c = 0;
  std::int64_t value = 0;

  /// How many of `a`, `b` and `c` are nodes.
  unsigned operand_count() const { return op == Op::select ? 3 : op >= Op::add ? 2 : op >= Op::counter ? 1 : 0; }
};

/// Where the node `guard` is 1, a work-item is certain to touch the bytes from the node `begin` up to the node `end`.
struct BufferAccess {
  std::uint32_t parameter = 0; ///< indices count
  std::uint32_t guard = 0, begin = 0, end = 0;
  std::uint32_t align = 1; ///< that the code takes the address to have
  bool writes = false;
  Location location;
  /// If not negative, the parameter is a value, and the bytes count from the pointer that it has at this byte.
  std::int32_t member = -1;
  /// With `member`: `parameter` is instead the position of an export, in which that pointer starts as null.
  bool is_in_export = false;
};

/// It may leave any access out.
struct Footprint {
  static constexpr std::size_t max_nodes = 2048, max_accesses = 256;

  std::vector<Node> nodes;
  std::vector<BufferAccess> accesses;
};

bool operator==(const Footprint &a, const Footprint &b);

/// Throws a FormatError unless each position in it is in range.
void check_footprint(const Footprint &footprint, const std::vector<Parameter> &parameters,
                     const std::vector<std::uint64_t> &export_sizes = {});

} // namespace oclkit::format
