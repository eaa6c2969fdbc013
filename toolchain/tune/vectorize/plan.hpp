// Chooses, for one kernel and instruction set, what the lanes run along and which gangs run together.
#pragma once

#include "tune/choices.hpp"
#include "tune/vectorize/vectorize.hpp"

namespace oclcc::vectorize {

struct Plan {
  /// The scalar code. Its indices may be in another order than the kernel's.
  Function *item = nullptr;
  /// The dimension of the range behind each of the item's indices.
  std::array<unsigned, 3> dimensions{0, 1, 2};
  Gang gang{};
  Tile tile{};
  /// Whether it holds only if no buffer that the kernel writes overlaps another argument.
  bool needs_disjoint_buffers = false;
};

/// `request` gives the instruction set, and whether to vectorise where that looks slower.
Plan make_plan(Function &item, const format::Kernel &kernel, Request request, const tune::Choices &choices,
               bool buffers_are_disjoint);

} // namespace oclcc::vectorize
