// Targets and executors know three dimensions, and reductions that fit a stack or a work-group. A kernel that has more
// indices or a larger reduction is adapted: the link wraps it in an entry that has neither, and the runtime launches
// that.
#pragma once

#include "format/signature.hpp"

namespace oclkit::format {

/// The dimensions of a driver's grid, and of a chunk of machine code.
constexpr unsigned grid_dimensions = 3;

bool has_large_reduction(const std::vector<Parameter> &parameters);
bool is_adapted(const std::vector<Parameter> &parameters);

/// A kernel with large reductions is launched once for each phase, and for `merge` as often as it takes.
enum class Phase {
  fill,  ///< sets all copies of each large reduction to the identity
  run,   ///< runs the indices. Worker w updates the copy w % copies
  merge, ///< leaves `kept` copies, by combining each copy c with the copy c % kept
  fold,  ///< combines the copies, in order, with the result
};

/// The parameters of the wrapping entry. Its own indices come first, then the kernel's other parameters, and then more,
/// which are 64-bit values unless they are said to be buffers.
///
/// With a large reduction, which becomes a buffer, its one index is a worker. Of the things that a phase goes through,
/// worker w takes `stretch` in a row, and then skips those of the other workers. The added parameters are the begin
/// and the extent of each index; the Phase, the number of workers and `stretch`; and for each large reduction, a buffer
/// of copies, the number of elements in each, `copies` and `kept`.
///
/// Otherwise its third index counts from 0 through the kernel's third and later ones. The begin and the extent of each
/// of those are added.
std::vector<Parameter> adapted_parameters(const std::vector<Parameter> &parameters);

} // namespace oclkit::format
