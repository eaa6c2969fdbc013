// Checks buffers against the sizes that their parameters declare, as `float y[n]` and a reduction's `int bins[8]` do.
#pragma once

#include "launch/bounds_check.hpp"

namespace oclkit::core {

/// "1 element", "2 elements"
std::string counted(std::uint64_t count, const char *one, const char *many);

/// Not thread-safe.
class ExtentCheck {
public:
  explicit ExtentCheck(const format::Kernel &kernel);

  /// Finds nothing if an integer argument has no data.
  std::optional<BoundsCheck::Problem> find(const std::vector<BoundArgument> &arguments) {
    return integers_.empty() ? std::nullopt : search(arguments);
  }

  /// Works out the elements that an argument's extents ask for. Returns what is wrong with those, if anything.
  std::string count(const std::vector<BoundArgument> &arguments, std::size_t argument, std::uint64_t &elements) {
    read_integers(arguments);
    return multiply(*arguments[argument].parameter, elements);
  }

private:
  bool read_integers(const std::vector<BoundArgument> &arguments);
  std::string multiply(const format::Parameter &parameter, std::uint64_t &elements) const;
  std::optional<BoundsCheck::Problem> search(const std::vector<BoundArgument> &arguments);

  const format::Kernel &kernel_;
  const unsigned indices_;
  std::vector<std::int64_t> integers_; ///< by position among all parameters; empty if no extents are declared
};

} // namespace oclkit::core
