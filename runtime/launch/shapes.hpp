// What a buffer's shape becomes for a Fortran kernel.
#pragma once

#include "format/module.hpp"
#include "launch/bounds_check.hpp"

#include <oclkit/argument.hpp>

#include <deque>

namespace oclkit::core {

class Launcher;

/// The arguments of a kernel that has assumed-shape arrays.
class ShapedArguments {
public:
  /// The user's, and then the shapes. They last until the next call.
  const Argument *complete(const Launcher &launcher, const Argument *given, std::size_t count);

private:
  std::vector<Argument> all_;
  std::vector<std::int64_t> numbers_;
};

/// Finds a subscript of an assumed-shape array that is certain to leave its dimension, though perhaps not the buffer.
class SubscriptCheck {
public:
  SubscriptCheck(const format::Kernel &kernel, const format::Variant &variant);

  std::optional<BoundsCheck::Problem> find(const Launcher &launcher);

private:
  std::deque<BoundsCheck> dimensions_;
};

/// The bytes of an exported variable that is or has allocatables or pointers, and whose data is in `buffer`.
std::string value_in_buffer(const format::Export &variable, const RawBuffer &buffer,
                            const std::vector<std::int64_t> &lower);

} // namespace oclkit::core
