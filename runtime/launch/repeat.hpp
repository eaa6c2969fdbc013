// A time loop launches a kernel with the same range and arguments again and again. Between two launches, a GPU's driver
// pushes our code out of the processor's caches, so checking them anew costs 7% of an empty launch.
#pragma once

#include "bindings/cxx/access.hpp"
#include "memory/storage.hpp"
#include "modules/loaded_module.hpp"
#include "queues/backlog.hpp"
#include "queues/grid.hpp"

#include <cstring>

namespace oclkit::core {

/// A kernel's last launch, for as long as the cl_kernel holds that launch's arguments. It keeps all that it needs
/// together, since following a pointer costs more here than any comparison.
class Repeat {
public:
  struct Call {
    const LoadedModule *module;
    std::size_t kernel;
    const Range &range;
    const Argument *arguments;
    std::size_t count;
  };

  void forget() { kernel_ = nullptr; }

  /// `grid` has a work-group size, and no offset.
  void remember(const Session &session, const Call &call, cl_command_queue queue, cl_kernel kernel, const Grid &grid) {
    std::size_t used = 0;
    const auto add = [&](std::uint64_t word) { return used < words_.size() && (words_[used++] = word, true); };
    kernel_ = all_words(session, call, add) ? kernel : nullptr;
    queue_ = queue;
    grid_ = grid;
  }

  /// False if this is another launch.
  bool enqueue(const Session &session, const Call &call, Backlog &backlog) const {
    const std::uint64_t *next = words_.data();
    // The words say how many of them follow, so a difference shows before they run out.
    if (!kernel_ || !all_words(session, call, [&](std::uint64_t word) { return *next++ == word; })) return false;
    const cl_int status = clEnqueueNDRangeKernel(queue_, kernel_, grid_.dimensions, nullptr, grid_.global.data(),
                                                 grid_.local.data(), 0, nullptr, nullptr);
    const auto name = [&]() -> const std::string & { return call.module->manifest().kernels[call.kernel].name; };
    if (status != CL_SUCCESS) throw_status(status, "clEnqueueNDRangeKernel", name());
    if (backlog.suspects().lacks(kernel_)) backlog.suspects().add(kernel_, name());
    backlog.add({});
    return true;
  }

private:
  static std::uint64_t word_of(Element element) {
    return element.size << 40 | element.part_size << 16 | element.kind << 8 | element.part_kind;
  }

  /// Passes on all that a launch depends on. Only numbers and whole buffers of the session's own are known so well.
  template <class Take> static bool all_words(const Session &session, const Call &call, Take take) {
    const auto &[module, kernel, range, arguments, count] = call;
    if (!take(reinterpret_cast<std::uintptr_t>(module)) || !take(kernel) || !take(count << 1 | range.is_padded()))
      return false;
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

  cl_kernel kernel_ = nullptr; ///< null if there is none
  cl_command_queue queue_ = nullptr;
  Grid grid_;
  std::array<std::uint64_t, 128> words_{};
};

} // namespace oclkit::core
