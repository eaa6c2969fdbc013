// Goes through the pointers in some of the host's bytes, and notes the buffers that they lead to.
#pragma once

#include "memory/pointer_check.hpp"

#include <optional>

namespace oclkit::core {

/// Has the next launch that may follow a pointer to the buffer check it.
void schedule_check(Storage &storage);

/// Its user holds the queue's AddressTable.
class PointerWalk {
public:
  /// What becomes of a pointer that is in no live buffer.
  enum class Strays {
    refused,
    learned,         ///< a kernel has stored it, so the host may write it back
    refused_if_gone, ///< it may be a kernel's, unless it is in a buffer that has been destroyed
  };

  /// `holder` is the buffer that the bytes are from or for, if any.
  PointerWalk(PooledQueue &queue, SharedLayout root, Storage *holder, Strays strays = Strays::refused)
      : queue_(queue), root_(std::move(root)), holder_(holder), strays_(strays) {}

  /// Says which pointer is wrong, if any, in elements of which the first has the number `first`.
  std::string in_elements(const void *data, std::size_t count, std::size_t first);
  std::string in_value(const void *data);

  /// If set, it gets the buffer of each pointer.
  std::vector<const Storage *> *targets = nullptr;

private:
  std::optional<std::string> find(const PointerLayout &layout, const char *data);
  bool accepts(const PointerLayout *pointee);
  bool accepts_stray();
  std::size_t offset_in(const Storage &storage) const;
  std::string problem(const std::string &subject) const;

  PooledQueue &queue_;
  const SharedLayout root_;
  Storage *const holder_;
  const Strays strays_;
  std::uintptr_t pointer_ = 0;
  bool is_function_ = false;
  Storage *last_ = nullptr;
};

} // namespace oclkit::core
