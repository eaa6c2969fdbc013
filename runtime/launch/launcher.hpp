// The one road of a launch, from every API and layer: bind the arguments, check them, run.
#pragma once

#include "launch/executor.hpp"
#include "launch/extents.hpp"
#include "launch/races.hpp"
#include "modules/instance.hpp"

namespace oclkit::core {

/// One kernel on one device, with the arguments of one launch at a time. Not thread-safe.
class Launcher {
public:
  /// Messages count the arguments from `first_number`, as the caller's interface does.
  Launcher(Instance &instance, const format::Kernel &kernel, const format::Variant &variant, unsigned first_number);

  const format::Kernel &kernel;
  const unsigned index_count;
  const std::size_t argument_count; ///< of the user's
  /// The caller binds the user's. If the kernel takes the sizes of its buffers, those follow.
  std::vector<BoundArgument> arguments;
  const std::unique_ptr<Executor> executor;

  /// Throws if the launch is certain to go wrong.
  void check(const IndexSpace &space);
  /// Throws "KERNEL: argument N 'NAME' is 'TYPE', but PROBLEM".
  [[noreturn]] void refuse(std::size_t argument, const std::string &problem) const;

private:
  void check_reductions() const;

  HostCopies &host_copies_;
  BoundsCheck bounds_;
  ExtentCheck extents_;
  RaceCheck races_;
  const unsigned first_number_;
  format::Parameter size_parameter_;
};

} // namespace oclkit::core
