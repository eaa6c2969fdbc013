// Kernels of modules that layers have handed out as plain cl_kernel, and that need more than clEnqueueNDRangeKernel.
#pragma once

#include "launch/driver_executor.hpp"
#include "launch/launcher.hpp"

namespace oclkit::core {

/// BoundArgument::skew of a cl_mem.
std::size_t skew_of(cl_mem memory);

/// Not thread-safe, as a cl_kernel is not.
class ExposedKernel {
public:
  /// Makes one, and keeps it for as long as anyone else holds the cl_kernel.
  static Handle<cl_kernel> create(const std::shared_ptr<Instance> &instance, const format::Kernel &kernel);
  /// Lets go of those that nobody else holds. `create` does so too, so a layer need call this only when it closes.
  static void drop_unused();
  /// Null for any other kernel.
  static std::shared_ptr<ExposedKernel> find(cl_kernel kernel);

  ExposedKernel(std::shared_ptr<Instance> instance, const format::Kernel &kernel, const format::Variant &variant);

  /// Call before clSetKernelArg. It throws for what would overwrite a hidden argument.
  void check_index(cl_uint index) const;
  /// Call after it has succeeded. OpenCL cannot be asked for an argument, and the checks before a launch need it.
  void bind_argument(cl_uint index, std::size_t size, const void *value);
  void launch(cl_command_queue queue, const Grid &grid, const Order &order);

private:
  std::shared_ptr<Instance> instance_;
  const format::Kernel &kernel_;
  Launcher launcher_;
  DriverExecutor &driver_;
  cl_kernel handle_;
  // By argument: the bytes of a value, and the buffer of a reduction.
  std::vector<std::string> values_;
  std::vector<Handle<cl_mem>> results_;
};

} // namespace oclkit::core
