// What a layer has set on a cl_kernel. OpenCL cannot be asked for it, and the checks before a launch need it.
#pragma once

#include "launch/extents.hpp"
#include "launch/races.hpp"

namespace oclkit::core {

/// BoundArgument::skew of a cl_mem.
std::size_t skew_of(cl_mem memory);

/// Not thread-safe, as a cl_kernel is not.
class ExposedArguments {
public:
  ExposedArguments(const format::Kernel &kernel, const format::Variant &variant);

  /// The arguments are those of a clSetKernelArg that has succeeded.
  void note(cl_uint index, std::size_t size, const void *value);
  /// Throws if the launch is certain to go wrong. Gives the kernel its buffers' sizes, if it takes them.
  void prepare(cl_kernel handle, const IndexSpace &space);
  /// The program may enqueue the kernel itself, with buffers that we have not seen.
  void forget_sizes(cl_kernel handle) const { set_sizes(handle, false); }

private:
  void set_sizes(cl_kernel handle, bool known) const;

  const format::Kernel &kernel_;
  std::vector<BoundArgument> arguments_;
  std::vector<std::string> values_;
  ExtentCheck extents_;
  BoundsCheck bounds_;
  RaceCheck races_{kernel_};
};

} // namespace oclkit::core
