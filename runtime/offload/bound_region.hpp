// A region's launch once its arguments have been looked up. A program's time steps ask for the same few again and
// again.
#pragma once

#include "offload/block.hpp"

#include <array>

namespace oclkit::offload {

/// It owns no block.
struct BoundRegion {
  /// What its construct was given, if another that is given the same may repeat it; else empty.
  std::vector<std::uint64_t> clauses;
  std::uint64_t changes = 0; ///< the table's, after another of which its blocks may have gone

  const Kernel *kernel = nullptr;
  Range range;
  std::int64_t flags = 0;           ///< format::offload::EntryFlag
  std::vector<std::uint64_t> words; ///< `arguments` point into it
  std::vector<Argument> arguments;
  std::vector<Block *> written;
};

/// There are enough for arrays that take turns, as the stages of a Runge-Kutta step do.
struct RecentLaunches {
  std::array<BoundRegion, 4> launches;
  unsigned next = 0;

  BoundRegion &take_oldest() {
    BoundRegion &oldest = launches[next++ % launches.size()];
    oldest.clauses.clear(), oldest.words.clear(), oldest.arguments.clear(), oldest.written.clear();
    return oldest;
  }
};

} // namespace oclkit::offload
