#include "launch/enqueue.hpp"

#include "launch/exposed_kernels.hpp"
#include "process/settings.hpp"
#include "queues/wait.hpp"

namespace oclkit::core {

void set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void *value) {
  require_driver();
  const auto exposed = ExposedKernel::find(kernel);
  if (exposed) exposed->check_index(index);
  const cl_int status = clSetKernelArg(kernel, index, size, value);
  if (status == CL_SUCCESS && exposed) exposed->bind_argument(index, size, value);
  if (status == CL_SUCCESS) return;
  const std::string name = kernel ? OCLKIT_QUERY_TEXT(clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME) : "no kernel";
  throw_status(status, "clSetKernelArg",
               name + ": argument index " + std::to_string(index) + ", of " + std::to_string(size) + " bytes");
}

void enqueue_kernel(cl_command_queue queue, cl_kernel kernel, const Grid &grid, const Order &order) {
  require_driver();
  if (const auto exposed = ExposedKernel::find(kernel))
    exposed->launch(queue, grid, order);
  else
    enqueue_grid(queue, kernel, {}, grid, order);
  if (serial()) finish(queue);
}

} // namespace oclkit::core
