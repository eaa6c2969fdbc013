// The memory behind Buffers.
#pragma once

#include "memory/pointer_check.hpp"
#include "memory/pooled_queue.hpp"

#include <atomic>
#include <list>
#include <mutex>

namespace oclkit::core {

/// One allocation. For zero bytes it has no cl_mem.
class Storage : public std::enable_shared_from_this<Storage> {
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
  /// Where a driver that never moves it keeps it.
  char *address();
  /// Others now know the cl_mem, so it is neither reused nor replaced.
  void expose() { pooled_ = false, exposed_ = true; }

  /// Blocks, and is a wait. Null for zero bytes.
  void *map(std::size_t offset, std::size_t bytes, bool for_writing);
  void unmap(void *mapped);
  bool is_mapped();

  /// Gives it an address that lasts, and lists it in its queue's AddressTable. Unless the driver never moves buffers,
  /// the first call replaces the cl_mem. If the driver has no way at all, the result is a placeholder.
  char *fix_address();
  /// Null before that.
  char *fixed_address() const { return fixed_address_; }
  /// Empty if `fix_address` gives a true address.
  std::string why_address_cannot_be_fixed() const;
  /// Whether a pointer in some data may lead into it.
  bool is_address_taken() const { return address_is_taken_.load(std::memory_order_acquire); }
  void note_address_taken() { address_is_taken_ = true; }

  StoredPointers pointers;

  /// Whether the two parts share a byte.
  static bool overlap(const Storage &a, std::size_t a_offset, std::size_t a_bytes, const Storage &b,
                      std::size_t b_offset, std::size_t b_bytes) {
    if (a.get() != b.get()) {
      if (!a.host_ && !b.host_) return false;
      const char *a_start = a.host_ ? a.host_ : a.fixed_address_, *b_start = b.host_ ? b.host_ : b.fixed_address_;
      if (!a_start || !b_start) return false;
      a_offset += reinterpret_cast<std::uintptr_t>(a_start);
      b_offset += reinterpret_cast<std::uintptr_t>(b_start);
    }
    return a_offset < b_offset + b_bytes && b_offset < a_offset + a_bytes;
  }

private:
  struct View {
    std::size_t offset, bytes;
    Memory memory;
  };
  struct Mapped {
    void *address;
    std::size_t offset, bytes;
    bool for_writing;
    std::shared_ptr<void> copy; ///< what `address` is, if the driver has not mapped it
  };

  Storage(std::shared_ptr<PooledQueue> queue, std::size_t bytes) : owner_(std::move(queue)), bytes_(bytes) {}
  static std::shared_ptr<Storage> make(std::shared_ptr<PooledQueue> queue, std::size_t bytes);
  std::pair<cl_mem, std::uint64_t> part(std::size_t offset, std::size_t bytes);
  void allocate_on_host(Start start, const void *data);
  void move_to(FixedMemory fixed);
  void return_to_host() noexcept;

  std::shared_ptr<PooledQueue> owner_;
  std::size_t bytes_;
  std::shared_ptr<const void> allocation_; ///< FixedMemory::owner
  Memory memory_;
  cl_mem parent_ = nullptr; ///< FixedMemory::parent
  std::size_t parent_offset_ = 0;
  const char *host_ = nullptr; ///< the user's memory behind it
  bool borrowed_ = false;
  bool has_left_host_ = false; ///< It is borrowed, but the cl_mem has been replaced by one that knows nothing of that.
  std::atomic<bool> pooled_{false}, exposed_{false}, address_is_taken_{false};
  char *fixed_address_ = nullptr;
  std::mutex mutex_;
  std::list<View> views_; ///< the most recently used first
  std::vector<Mapped> mappings_;
  FixedMemory next_memory_; ///< where it moves once it is no longer mapped
};

} // namespace oclkit::core
