// The live buffers of one queue whose addresses have been taken.
#pragma once

#include "memory/slabs.hpp"

#include <map>
#include <mutex>
#include <set>

namespace oclkit::core {

class PooledQueue;
class Storage;

/// Whoever uses it holds `mutex`. A Storage leaves it before anything else is destroyed, so none goes meanwhile.
class AddressTable {
public:
  explicit AddressTable(const PooledQueue &queue) : queue_(queue) {}

  /// It also guards each Storage's `pointers`. Releasing memory may destroy a buffer, so it is recursive.
  std::recursive_mutex mutex;
  /// The buffers that pointers lead to, and whose own pointers have yet to be checked.
  std::set<Storage *> unchecked;
  /// The buffers in which the host has put a pointer to one that has gone since.
  std::set<Storage *> dangling;

  FixedMemory allocate(std::size_t bytes);
  /// `allocation` is FixedMemory::allocation.
  void add(const char *address, const char *allocation, Storage &storage);
  void remove(const char *address, Storage &storage);
  /// The buffer that `address` is in, or else just past; null if there is none.
  Storage *find(std::uintptr_t address) const;
  /// The start and the end of the buffers that `address` is in or just past. They are equal if there is none.
  std::pair<std::uintptr_t, std::uintptr_t> span_at(std::uintptr_t address) const;
  bool empty() const { return entries_.empty(); }
  /// Changes whenever a buffer comes or goes, and is 0 before the first.
  std::uint64_t generation() const { return generation_; }

  /// A number that stands for an address on a device that cannot give one.
  char *reserve_placeholder(std::size_t bytes);

  /// Lets the kernel's next launches reach every buffer that is listed now.
  void declare_to(cl_kernel kernel);
  /// The address of an `oclkit_address_table` on the device that is up to date for the next command; or null.
  const void *copy_on_device();

private:
  struct Entry {
    std::uintptr_t end;
    Storage *storage;
    const char *allocation;
  };

  const PooledQueue &queue_;
  std::multimap<std::uintptr_t, Entry> entries_;
  std::map<const void *, std::size_t> allocations_; ///< how many entries each has
  Slabs slabs_;
  bool has_overlaps_ = false; ///< Borrowed memory can be lent twice.
  std::uint64_t generation_ = 0, copied_generation_ = 0;
  std::uintptr_t next_placeholder_ = std::uintptr_t{1} << 56;
  FixedMemory copy_;
  std::size_t copy_bytes_ = 0;
};

/// Frees the memory once the commands that are now in the queue have run. The driver does not know that they use it.
void release_after_queued(cl_command_queue queue, FixedMemory memory) noexcept;

} // namespace oclkit::core
