// The sizes of one clEnqueueNDRangeKernel, and that call.
#pragma once

#include "devices/devices.hpp"
#include "devices/handle.hpp"

namespace oclkit::core {

struct Grid {
  cl_uint dimensions = 1;
  std::array<std::size_t, 3> offset{0, 0, 0};
  std::array<std::size_t, 3> global{1, 1, 1};
  std::array<std::size_t, 3> local{0, 0, 0}; ///< a first size of 0 lets the driver choose

  Grid() = default;
  /// As clEnqueueNDRangeKernel takes them: `offsets` and `locals` may be null.
  Grid(cl_uint count, const std::size_t *offsets, const std::size_t *globals, const std::size_t *locals);

  bool empty() const { return global[0] == 0 || global[1] == 0 || global[2] == 0; }
};

/// Throws an Error with the numbers if the work-group size does not fit the global size, the device or the kernel.
void check_group(std::string_view name, const Grid &grid, const DeviceInfo &device, std::size_t kernel_limit);

/// Enqueues the kernel just as it is, and records it in the trace. An empty `name` is asked of the driver if needed.
void enqueue_grid(cl_command_queue queue, cl_kernel kernel, std::string_view name, const Grid &grid,
                  const Order &order);

} // namespace oclkit::core
