// What the workloads use to describe their ranges and make their arguments.
#pragma once

#include "common/parallel.hpp"
#include "common/worker.hpp"
#include "kernels/problem.hpp"

#include <cstdint>

namespace bench {

/// From 0 up to 1, the same in every run, and exact as a float. Different streams are independent.
inline float noise(std::uint64_t position, std::uint64_t stream) {
  std::uint64_t bits = (position + (stream << 40) + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 31) * 0xbf58476d1ce4e5b9;
  return static_cast<int>(bits >> 40) * 0x1p-24f;
}

struct Builder : Problem {
  bool on_cpu = false;

  int size(int tiny, int cpu, int gpu) const { return quick() ? tiny : on_cpu ? cpu : gpu; }

  template <class... Sides> void range(Sides... sides) {
    dimensions = 0;
    ((extent[dimensions++] = sides), ...);
  }

  /// Adds the next argument, for the caller to fill.
  template <class T> T *add(Argument::Role role, std::size_t count) {
    arguments.push_back({role, oclkit::element_of<T>(), count, allocate(count * sizeof(T)), {}, {}});
    return static_cast<T *>(arguments.back().data.get());
  }
  /// `make` gives the element at a position. Several threads call it at once.
  template <class T, class Make> T *add(Argument::Role role, std::size_t count, Make make) {
    T *values = add<T>(role, count);
    in_parallel(count, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) values[i] = make(i);
    });
    return values;
  }
  template <class T> void scalar(T value) { *add<T>(Argument::scalar, 1) = value; }
  template <class T> void input(std::size_t count, T low, T high) {
    const std::size_t stream = arguments.size();
    add<T>(Argument::input, count, [=](std::size_t i) { return low + (high - low) * noise(i, stream); });
  }
  template <class T> void output(std::size_t count, T initial = -1) {
    add<T>(Argument::output, count, [=](std::size_t) { return initial; });
  }
  /// Makes the last argument, which holds floats, an array of structs.
  void group_into_structs(std::size_t floats) {
    arguments.back().element = {oclkit::Element::record, floats * sizeof(float)};
    arguments.back().count /= floats;
  }
};

using Workloads = std::map<std::string, void (*)(Builder &)>;

/// Those in workloads/, workloads/textbook/ and workloads/textbook/set_aside/.
Workloads simple_workloads();
Workloads textbook_workloads();
Workloads set_aside_workloads();

} // namespace bench
