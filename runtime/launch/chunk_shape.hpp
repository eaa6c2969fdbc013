// The chunks for machine code that runs tiles.
#pragma once

#include "format/module.hpp"
#include "launch/index_space.hpp"

#include <optional>

namespace oclkit::core {

/// A box of whole tiles, near format::Variant::chunk. Nothing if there are no tiles, or too few for the threads.
std::optional<std::array<std::uint64_t, 3>> chunk_of_tiles(const IndexSpace &space, const format::Variant &variant,
                                                           unsigned threads);

} // namespace oclkit::core
