// A workload's range and arguments, in a form that every contender can launch.
#pragma once

#include <oclkit/element.hpp>

#include <array>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

namespace bench {

using Sizes = std::array<std::size_t, 3>;

/// Uninitialised and aligned to a page, so that a CPU device can work on it in place.
inline std::shared_ptr<void> allocate(std::size_t bytes) {
  void *memory = std::aligned_alloc(4096, (bytes + 4095) / 4096 * 4096);
  if (!memory) throw std::bad_alloc();
  return {memory, std::free};
}

struct Argument {
  enum Role { scalar, input, output };
  Role role;
  oclkit::Element element;
  std::size_t count;
  /// On a CPU, every contender works on this very memory.
  std::shared_ptr<void> data;
  /// For an output: what it holds before a checked launch, and after the reference's.
  std::shared_ptr<void> initial, expected;

  std::size_t bytes() const { return count * element.size; }
};

struct Problem {
  std::string name;
  /// Without fused multiply-add, and so the same to the bit.
  bool strict = false;
  /// Whether it is one of workloads/textbook, whose peers are tuned.
  bool textbook = false;
  /// Its bits then depend on the device's library, even in a strict build.
  bool calls_libm = false;
  /// A time loop: the last two arguments change places after each launch.
  bool swaps = false;
  unsigned dimensions = 1;
  /// The peers' global size. Entries leave out `margin` indices at each side.
  Sizes extent{1, 1, 1};
  std::size_t margin = 0;
  /// Peers then loop over the range, and take its size and a buffer of partial sums as their last arguments.
  bool reduces = false;
  /// Peers then have a second kernel, for one work-group, which takes the count of partial sums, them, and the result.
  bool two_stages = false;
  std::vector<Argument> arguments;
  /// The error allowed in each element, as a part of the largest; and the part of all elements that may exceed it.
  double tolerance = 0, outliers = 0;
};

/// `name` is a workload, perhaps after "strict-".
Problem make_problem(const std::string &name, bool on_cpu);

/// Throws if `result` is not what `output` expects: to the bit if `exact`. Structs must hold only floats.
void check_result(const Problem &problem, const Argument &output, const void *result, bool exact);

} // namespace bench
