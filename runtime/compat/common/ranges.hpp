// A launch's range, from the three cl::NDRange objects of the C++ layers.
#pragma once

#include "queues/grid.hpp"

namespace oclkit::compat {

/// `Sizes` has `dimensions` and `values`. A local size that starts with 0 leaves the choice to the driver.
template <class Sizes> core::Grid grid_of(Sizes offset, Sizes global, Sizes local) {
  core::Grid grid(static_cast<cl_uint>(global.dimensions), nullptr, global.values, nullptr);
  for (std::size_t d = grid.dimensions; d < 3; ++d) {
    if (d < local.dimensions && local.values[d] > 1)
      throw Error("the local range has more dimensions than the global one", CL_INVALID_WORK_DIMENSION);
    if (d < offset.dimensions && offset.values[d] != 0)
      throw Error("the offset has more dimensions than the global range", CL_INVALID_WORK_DIMENSION);
  }
  for (cl_uint d = 0; d < grid.dimensions; ++d) {
    if (d < offset.dimensions) grid.offset[d] = offset.values[d];
    if (local.dimensions != 0 && local.values[0] != 0) grid.local[d] = d < local.dimensions ? local.values[d] : 1;
    for (const auto &[what, size] : {std::pair("global", grid.global[d]), std::pair("local", grid.local[d])})
      if (const auto number = static_cast<std::ptrdiff_t>(size); number < 0)
        throw Error(std::string("the ") + what + " range is " + std::to_string(number) +
                    "; an int overflows at 2147483648");
  }
  return grid;
}

} // namespace oclkit::compat
