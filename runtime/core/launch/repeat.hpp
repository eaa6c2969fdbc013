// A time loop launches a kernel with the same range and arguments again and again. Between two launches, a GPU's driver
// pushes our code out of the processor's caches, so checking them anew costs 7% of an empty launch.
#pragma once

#include "core/api/access.hpp"
#include "core/grid.hpp"
#include "core/launch/storage.hpp"

#include <cstring>

namespace oclkit::core {

/// A kernel's last launch, for as long as the cl_kernel holds that launch's arguments.
class Repeat {
public:
  cl_kernel kernel = nullptr; ///< null if there is none
  Grid grid;

  void remember(const Session &session, const Range &range, const Argument *arguments, std::size_t count,
                cl_kernel launched, const Grid &launched_grid) {
    words_.clear();
    const auto add = [&](std::uint64_t word) { return words_.push_back(word), true; };
    kernel = all_words(session, range, arguments, count, add) ? launched : nullptr;
    grid = launched_grid;
  }

  bool matches(const Session &session, const Range &range, const Argument *arguments, std::size_t count) const {
    const std::uint64_t *next = words_.data();
    // The words say how many of them follow, so a difference shows before they run out.
    return kernel && all_words(session, range, arguments, count, [&](std::uint64_t word) { return *next++ == word; });
  }

private:
  static std::uint64_t word_of(Element element) {
    return element.size << 40 | element.part_size << 16 | element.kind << 8 | element.part_kind;
  }

  /// Passes on all that a launch depends on. Only numbers and whole buffers of the session's own are known so well.
  template <class Take>
  static bool all_words(const Session &session, const Range &range, const Argument *arguments, std::size_t count,
                        Take take) {
    if (!take(count << 1 | range.is_padded())) return false;
    for (const Point *point : {&range.begin(), &range.end(), &range.group()}) {
      if (!take(point->dimensions)) return false;
      for (unsigned d = 0; d < point->dimensions; ++d)
        if (!take(point->values[d])) return false;
    }
    for (const Argument *argument = arguments; argument != arguments + count; ++argument) {
      Element element = argument->element;
      std::uint64_t content = 0;
      if (argument->form == Argument::buffer) {
        const auto &buffer = *static_cast<const RawBuffer *>(argument->data);
        const Storage *storage = Access::storage(buffer);
        if (!storage || storage->session().get() != &session || buffer.size_bytes() != storage->size()) return false;
        element = buffer.element();
        content = storage->serial();
      } else if (argument->form == Argument::value && element.size <= sizeof content) {
        std::memcpy(&content, argument->data, element.size);
      } else {
        return false;
      }
      if (element.size >> 24 != 0 || !take(argument->form << 1 | argument->writable) || !take(word_of(element)) ||
          !take(content))
        return false;
    }
    return true;
  }

  std::vector<std::uint64_t> words_;
};

} // namespace oclkit::core
