// Refuses a launch whose indices are certain to overwrite each other's updates.
#pragma once

#include "core/handle.hpp"
#include "core/launch/box.hpp"

namespace oclkit::core {

/// `bytes_of(position)` gives the size of a parameter's buffer, or 0 if that is not known.
template <class Bytes> void refuse_races(const format::Kernel &kernel, const Box &box, Bytes bytes_of) {
  for (const format::Race &race : kernel.races) {
    std::uint64_t indices = 1, places = race.places;
    for (unsigned d = 0; d < 3; ++d) indices *= race.dimensions >> d & 1 ? box.extent(d) : 1;
    if (race.buffer >= 0) places *= bytes_of(race.buffer) / kernel.parameters[race.buffer].type.size;
    if (!box.empty() && places != 0 && indices > places)
      throw Error(kernel.name + " cannot run " + std::to_string(indices) + " indices: " + race.message,
                  CL_INVALID_GLOBAL_WORK_SIZE);
  }
}

} // namespace oclkit::core
