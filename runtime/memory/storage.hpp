// The memory behind Buffers.
#pragma once

#include "memory/pooled_queue.hpp"

#include <atomic>
#include <list>
#include <mutex>

namespace oclkit::core {

/// One allocation. For zero bytes it has no cl_mem.
class Storage {
public:
  enum class Start { anything, zeros, copy };
  /// `data` is what to copy.
  static std::shared_ptr<Storage> allocate(std::shared_ptr<PooledQueue> queue, std::size_t bytes, Start start,
                                           const void *data = nullptr);
  static std::shared_ptr<Storage> borrow(std::shared_ptr<PooledQueue> queue, std::size_t bytes, void *host);
  /// For a sub-buffer, this is all of its parent.
  static std::shared_ptr<Storage> adopt(std::shared_ptr<PooledQueue> queue, cl_mem memory);

  Storage(const Storage &) = delete;
  Storage &operator=(const Storage &) = delete;
  ~Storage();

  const std::shared_ptr<PooledQueue> &owner() const { return owner_; }
  cl_mem get() const { return memory_.handle.get(); }
  std::size_t size() const { return bytes_; }
  /// The user's memory behind it, or null.
  const void *host() const { return host_; }

  /// A cl_mem that starts at `offset`, and its serial number. Throws if the device cannot have one there.
  std::pair<cl_mem, std::uint64_t> view(std::size_t offset, std::size_t bytes) {
    if (bytes == 0) return {nullptr, 0};
    return bytes == bytes_ ? std::pair(get(), memory_.serial) : part(offset, bytes);
  }
  /// Where a driver that never moves it keeps it. For devices that run machine code.
  char *address();
  /// Others now know the cl_mem, so it is not reused.
  void expose() { pooled_ = false; }

  /// Whether the two parts share a byte.
  static bool overlap(const Storage &a, std::size_t a_offset, std::size_t a_bytes, const Storage &b,
                      std::size_t b_offset, std::size_t b_bytes) {
    if (a.get() != b.get()) {
      if (!a.host_ || !b.host_) return false;
      a_offset += reinterpret_cast<std::uintptr_t>(a.host_);
      b_offset += reinterpret_cast<std::uintptr_t>(b.host_);
    }
    return a_offset < b_offset + b_bytes && b_offset < a_offset + a_bytes;
  }

private:
  struct View {
    std::size_t offset, bytes;
    Memory memory;
  };

  Storage(std::shared_ptr<PooledQueue> queue, std::size_t bytes) : owner_(std::move(queue)), bytes_(bytes) {}
  static std::shared_ptr<Storage> make(std::shared_ptr<PooledQueue> queue, std::size_t bytes);
  std::pair<cl_mem, std::uint64_t> part(std::size_t offset, std::size_t bytes);
  void allocate_on_host(Start start, const void *data);

  std::shared_ptr<PooledQueue> owner_;
  std::size_t bytes_;
  Memory memory_;
  const char *host_ = nullptr; ///< the user's memory behind it
  bool borrowed_ = false;
  std::atomic<bool> pooled_{false};
  std::mutex mutex_;
  std::list<View> views_; ///< the most recently used first
};

} // namespace oclkit::core
