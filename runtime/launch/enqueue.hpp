// The one launch path for raw kernels. As in OpenCL, one kernel object is for one thread at a time.
#pragma once

#include "queues/grid.hpp"

namespace oclkit::core {

/// As clSetKernelArg. Kernels from C with reductions need their arguments set here; for others it is optional.
void set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void *value);

/// Asynchronous, unless OCLKIT_SERIAL is set. An empty grid is no error.
void enqueue_kernel(cl_command_queue queue, cl_kernel kernel, const Grid &grid, const Order &order = {});

} // namespace oclkit::core
