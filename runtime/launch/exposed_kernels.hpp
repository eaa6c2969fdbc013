// Kernels of modules that layers have handed out as plain cl_kernel, and that need more than clEnqueueNDRangeKernel.
#pragma once

#include "launch/driver_kernel.hpp"
#include "launch/exposed_arguments.hpp"

namespace oclkit::core {

class ExposedKernel {
public:
  /// Makes one, and keeps it for as long as anyone else holds the cl_kernel.
  static Handle<cl_kernel> create(const std::shared_ptr<Instance> &instance, const format::Kernel &kernel);
  /// Null for any other kernel.
  static std::shared_ptr<ExposedKernel> find(cl_kernel kernel);

  ExposedKernel(std::shared_ptr<Instance> instance, const format::Kernel &kernel, const format::Variant &variant);

  /// Call before clSetKernelArg. It throws for what would overwrite a hidden argument.
  void note_argument(cl_uint index, std::size_t size, const void *value);
  /// Call after it has succeeded.
  void remember_argument(cl_uint index, std::size_t size, const void *value) { arguments_.note(index, size, value); }
  void launch(cl_command_queue queue, const Grid &grid, const Order &order);

private:
  std::shared_ptr<Instance> instance_;
  const format::Kernel &kernel_;
  DriverKernel driver_;
  ExposedArguments arguments_;
  std::vector<Handle<cl_mem>> results_; ///< by argument; set for reductions alone
};

} // namespace oclkit::core
