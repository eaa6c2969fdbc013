#include "launch/chunk_shape.hpp"

#include <algorithm>

namespace oclkit::core {

std::optional<std::array<std::uint64_t, 3>> chunk_of_tiles(const IndexSpace &space, const format::Variant &variant,
                                                           unsigned threads) {
  constexpr std::uint64_t fewest_for_thread = 8, most_for_thread = 512;
  if (variant.tile.empty()) return std::nullopt;
  std::array<std::uint64_t, 3> across{}, tiles{};
  for (unsigned d = 0; d < 3; ++d) {
    across[d] = divide_up(space.extent(d), variant.tile[d]);
    tiles[d] = std::min(variant.chunk[d] / variant.tile[d], across[d]);
  }
  const auto count = [&] {
    return divide_up(across[0], tiles[0]) * divide_up(across[1], tiles[1]) * divide_up(across[2], tiles[2]);
  };
  // The longest side matters most to the kernel, so the others give way first.
  while (threads > 1 && count() < fewest_for_thread * threads) {
    std::uint64_t &shortest = *std::min_element(
        tiles.begin(), tiles.end(), [](std::uint64_t a, std::uint64_t b) { return a != 1 && (b == 1 || a < b); });
    if (shortest == 1) break;
    shortest = divide_up(shortest, 2);
  }
  if (count() < threads) return std::nullopt;
  for (unsigned d = 0; d < 3; ++d)
    while (tiles[d] < across[d] && count() > most_for_thread * threads) tiles[d] = std::min(2 * tiles[d], across[d]);
  for (unsigned d = 0; d < 3; ++d) tiles[d] = std::min(tiles[d] * variant.tile[d], space.extent(d));
  return tiles;
}

} // namespace oclkit::core
