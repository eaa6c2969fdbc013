// The one road of a launch, from every API and layer: bind the arguments, check them, run.
#pragma once

#include "launch/adapter.hpp"
#include "launch/executor.hpp"
#include "launch/extents.hpp"
#include "launch/races.hpp"
#include "launch/shapes.hpp"
#include "modules/instance.hpp"

#include <oclkit/range.hpp>

namespace oclkit::core {

std::unique_ptr<Executor> make_executor(Instance &instance, const format::Kernel &kernel,
                                        const format::Variant &variant);

/// One kernel on one device, with the arguments of one launch at a time. Not thread-safe.
class Launcher {
public:
  /// Messages count the arguments from `first_number`, as the caller's interface does.
  Launcher(Instance &instance, const format::Kernel &kernel, const format::Variant &variant, unsigned first_number);

  const format::Kernel &kernel;
  const unsigned index_count;
  const std::size_t argument_count; ///< the user's, and `shape_count` more
  const std::size_t shape_count = format::shape_count(kernel.parameters);
  ShapedArguments shaped;
  /// The caller binds the user's. If the kernel takes the sizes of its buffers, those follow.
  std::vector<BoundArgument> arguments;
  const std::unique_ptr<Adapter> adapter; ///< if not null, launches go to the executor through it
  const std::unique_ptr<Executor> executor;

  IndexSpace space;
  IndexRanges ranges; ///< for IndexSpace::folded
  Range range;        ///< what `space` was made from, if `has_range`
  bool has_range = false;
  /// Whoever binds clears this when the range, an integer or struct, or a buffer's size or alignment changes. In a time
  /// loop that swaps its buffers none does, so most of the checks need not run again.
  bool has_passed = false;
  const bool has_reductions;
  bool uses_pointers = false; ///< It has a PointerUse.

  /// Throws if the launch is certain to go wrong.
  void check() {
    if (has_reductions) check_reductions();
    if (!has_passed) check_accesses();
    if (uses_host_variables_ && !space.empty()) host_copies_.check_launch(kernel);
  }
  /// Throws "KERNEL: argument N 'NAME' is 'TYPE', but PROBLEM".
  [[noreturn]] void refuse(std::size_t argument, const std::string &problem) const;

private:
  void check_reductions();
  void check_accesses();

  const bool uses_host_variables_;
  HostCopies &host_copies_;
  BoundsCheck bounds_;
  SubscriptCheck subscripts_;
  ExtentCheck extents_;
  RaceCheck races_;
  const unsigned first_number_;
  format::Parameter size_parameter_;
};

} // namespace oclkit::core
