// The memory behind Buffers.
#pragma once

#include "memory/context.hpp"

#include <atomic>
#include <list>
#include <mutex>

namespace oclkit::core {

class Session;

/// A cl_mem, with a number that no other ever has.
struct Memory {
  Handle<cl_mem> handle;
  std::uint64_t serial = 0;
  char *address = nullptr; ///< if known

  Memory() = default;
  explicit Memory(Handle<cl_mem> memory);
};

/// Keeps freed allocations, up to 256 MiB, for buffers of the same size. That is safe on one in-order queue.
class MemoryPool {
public:
  /// Empty if there is none.
  Memory take(std::size_t bytes);
  /// Returns how many bytes it has released instead of keeping them.
  std::size_t give(Memory memory, std::size_t bytes, const DeviceInfo &device);
  void clear();

private:
  std::mutex mutex_;
  std::list<std::pair<Memory, std::size_t>> free_; ///< the newest first
  std::size_t bytes_ = 0;
};

/// One allocation. For zero bytes it has no cl_mem.
class Storage {
public:
  enum class Start { anything, zeros, copy };
  /// `data` is what to copy.
  static std::shared_ptr<Storage> allocate(std::shared_ptr<Session> session, std::size_t bytes, Start start,
                                           const void *data = nullptr);
  static std::shared_ptr<Storage> borrow(std::shared_ptr<Session> session, std::size_t bytes, void *host);
  /// For a sub-buffer, this is all of its parent.
  static std::shared_ptr<Storage> adopt(std::shared_ptr<Session> session, cl_mem memory);

  Storage(const Storage &) = delete;
  Storage &operator=(const Storage &) = delete;
  ~Storage();

  const std::shared_ptr<Session> &session() const { return session_; }
  cl_mem get() const { return memory_.handle.get(); }
  std::size_t size() const { return bytes_; }
  /// The user's memory behind it, or null.
  const void *host() const { return host_; }
  std::uint64_t serial() const { return memory_.serial; }

  /// A cl_mem that starts at `offset`, and its serial number. Throws if the device cannot have one there.
  std::pair<cl_mem, std::uint64_t> view(std::size_t offset, std::size_t bytes);
  /// Where a driver that never moves it keeps it. For devices that run machine code.
  char *address();
  /// Others now know the cl_mem, so it is not reused.
  void expose() { pooled_ = false; }

  /// Whether the two parts share a byte.
  static bool overlap(const Storage &a, std::size_t a_offset, std::size_t a_bytes, const Storage &b,
                      std::size_t b_offset, std::size_t b_bytes);

private:
  struct View {
    std::size_t offset, bytes;
    Memory memory;
  };

  Storage(std::shared_ptr<Session> session, std::size_t bytes) : session_(std::move(session)), bytes_(bytes) {}
  static std::shared_ptr<Storage> make(std::shared_ptr<Session> session, std::size_t bytes);
  void allocate_on_host(Start start, const void *data);

  std::shared_ptr<Session> session_;
  std::size_t bytes_;
  Memory memory_;
  const char *host_ = nullptr; ///< the user's memory behind it
  bool borrowed_ = false;
  std::atomic<bool> pooled_{false};
  std::mutex mutex_;
  std::list<View> views_; ///< the most recently used first
};

} // namespace oclkit::core
