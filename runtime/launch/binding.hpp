// Arguments and ranges, checked against a kernel's signature.
#pragma once

#include "launch/extents.hpp"
#include "launch/races.hpp"
#include "memory/storage.hpp"

#include <oclkit/argument.hpp>
#include <oclkit/range.hpp>

namespace oclkit::core {

/// Holds one launch's arguments at a time. Its errors name the kernel and the parameter.
class Binding {
public:
  Binding(const format::Kernel &kernel, const format::Variant &variant, const DeviceInfo &device);

  /// The result borrows from `arguments`. It ends with the buffers' sizes, if the kernel takes those.
  std::vector<BoundArgument> &bind(const IndexSpace &space, const Argument *arguments, std::size_t count);
  IndexSpace space_of(const Range &range) const;
  /// Whether the buffers are small enough for a fast twin, and none that the kernel writes overlaps another.
  bool suits_fast_twin() const;

private:
  std::string problem_with(BoundArgument &bound, const Argument &argument);
  void add_sizes();
  void check_results() const;
  [[noreturn]] void fail(const BoundArgument &bound, const std::string &problem) const;

  const format::Kernel &kernel_;
  const DeviceInfo &device_;
  const unsigned indices_;
  const std::size_t count_; ///< of the user's arguments
  ExtentCheck extents_;
  BoundsCheck bounds_;
  RaceCheck races_{kernel_};
  std::vector<BoundArgument> bound_;
};

} // namespace oclkit::core
