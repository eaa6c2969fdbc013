// Compares a contender's output with the reference's.
#include "common/parallel.hpp"
#include "kernels/problem.hpp"

#include <cmath>
#include <mutex>
#include <sstream>

namespace bench {
namespace {

template <class T> double largest_of(const T *values, std::size_t count) {
  std::mutex mutex;
  double largest = 0;
  in_parallel(count, [&](std::size_t begin, std::size_t end) {
    double own = 0;
    for (std::size_t i = begin; i < end; ++i)
      if (const double size = std::fabs(values[i] * 1.0); size > own) own = size;
    const std::lock_guard lock(mutex);
    largest = std::max(largest, own);
  });
  return largest;
}

template <class T> void check_values(const Problem &problem, const Argument &output, const T *result, bool exact) {
  const T *expected = static_cast<const T *>(output.expected.get()), *initial = static_cast<T *>(output.initial.get());
  const std::size_t count = output.bytes() / sizeof(T);
  const double allowed = exact ? 0 : problem.tolerance * largest_of(expected, count);
  std::mutex mutex;
  std::size_t wrong = 0, example = count;
  bool unwritten = false;
  in_parallel(count, [&](std::size_t begin, std::size_t end) {
    if (std::memcmp(result + begin, expected + begin, (end - begin) * sizeof(T)) == 0) return;
    std::size_t own_wrong = 0, own_example = count;
    bool own_unwritten = false;
    for (std::size_t i = begin; i < end; ++i) {
      if (exact ? std::memcmp(result + i, expected + i, sizeof(T)) == 0
                : std::fabs(result[i] * 1.0 - expected[i]) <= allowed)
        continue;
      if (own_wrong++ == 0 || result[i] == initial[i]) own_example = i;
      own_unwritten |= result[i] == initial[i];
    }
    const std::lock_guard lock(mutex);
    wrong += own_wrong;
    if (own_unwritten || (!unwritten && own_example < example)) example = own_example;
    unwritten |= own_unwritten;
  });
  if (wrong <= (exact ? 0 : problem.outliers) * count && !unwritten) return;
  std::ostringstream message;
  message.precision(17);
  message << "wrong result in " << wrong << " of " << count << " elements: [" << example << "] is " << result[example]
          << ", not " << expected[example];
  throw std::runtime_error(message.str());
}

} // namespace

void check_result(const Problem &problem, const Argument &output, const void *result, bool exact) {
  if (output.element.is_integer())
    check_values(problem, output, static_cast<const int *>(result), exact);
  else if (output.element.size == sizeof(float) || output.element.kind == oclkit::Element::record)
    check_values(problem, output, static_cast<const float *>(result), exact);
  else
    check_values(problem, output, static_cast<const double *>(result), exact);
}

} // namespace bench
