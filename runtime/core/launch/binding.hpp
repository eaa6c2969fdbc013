// Arguments and ranges, checked against a kernel's signature.
#pragma once

#include "core/launch/box.hpp"
#include "core/launch/storage.hpp"

#include <oclkit/argument.hpp>
#include <oclkit/range.hpp>

namespace oclkit::core {

/// One argument, as the kernel takes it.
struct Bound {
  const format::Parameter *parameter = nullptr;
  Element element; ///< the parameter's
  /// A value's bytes, a reduction's place on the host, or an image or sampler.
  const void *data = nullptr;
  Storage *storage = nullptr; ///< of a buffer, unless that is null
  std::size_t offset = 0;
  std::size_t bytes = 0;
  alignas(16) char converted[32];
};

/// Holds one launch's arguments at a time. Its errors name the kernel and the parameter.
class Binding {
public:
  explicit Binding(const format::Kernel &kernel);

  /// The result borrows from `arguments`.
  std::vector<Bound> &bind(const Argument *arguments, std::size_t count);
  Box box_of(const Range &range) const;
  /// Whether the buffers are small enough for a fast twin, and none that the kernel writes overlaps another.
  bool suits_fast_twin() const;

private:
  std::string problem_with(Bound &bound, const Argument &argument);
  void check_extents();
  void check_results() const;
  [[noreturn]] void fail(const Bound &bound, const std::string &problem) const;

  const format::Kernel &kernel_;
  const unsigned indices_;
  std::vector<Bound> bound_;
  std::vector<std::int64_t> integers_; ///< by position among all parameters; empty if no extents are declared
};

} // namespace oclkit::core
