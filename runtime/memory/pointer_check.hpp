// Catches the host's pointers on their way to a device. Only a kernel's manifest tells where a struct has pointers. So
// a buffer notes what the host has written until a launch first reaches it, and from then on each write is checked.
#pragma once

#include "memory/byte_ranges.hpp"
#include "memory/pointer_layout.hpp"

#include <oclkit/element.hpp>

#include <unordered_set>

namespace oclkit::core {

class PooledQueue;
class Storage;

using SharedLayout = std::shared_ptr<const PointerLayout>;

/// What is known of the pointers in one buffer. Its queue's AddressTable guards it.
struct StoredPointers {
  Element element{Element::floating, 1};
  SharedLayout layout;                             ///< of an element; null until a launch tells
  ByteRanges unchecked;                            ///< what the host has written
  std::unordered_set<std::uintptr_t> from_kernels; ///< other pointers than into buffers, found when it was mapped
  /// The other buffers that its pointers have been seen to lead to, and those whose pointers lead here.
  std::unordered_set<Storage *> targets, holders;
  /// The addresses of targets that have been destroyed, and its own bytes that have yet to be searched for those.
  ByteRanges gone, doubtful;

  bool are_possible() const { return !element.part().is_number() && element.size != 0; }
};

// These cost nothing for a buffer of numbers. Offsets are bytes.

/// Call it before the host writes `data` there, once or repeated. Throws if it is known to hold a wrong pointer.
void check_host_write(Storage &storage, std::size_t offset, std::size_t bytes, const void *data,
                      std::size_t data_bytes);
/// For bytes that the host has written out of our sight, if any. Call it after each mapping.
void note_host_write(Storage &storage, std::size_t offset, std::size_t bytes);
/// Call it before the host may write to mapped memory, which may hold pointers into a kernel's heap.
void note_mapped(Storage &storage, std::size_t offset, std::size_t bytes, const void *mapped);
void note_copy(Storage &from, std::size_t from_offset, Storage &to, std::size_t to_offset, std::size_t bytes);

// The callers of the rest hold the AddressTable.

void note_target(Storage &holder, Storage &target);
void note_destroyed(Storage &storage);

/// Where a launch's kernel may start to follow pointers.
struct LaunchRoots {
  std::vector<const Storage *> arguments; ///< the buffers that hold pointers
  std::vector<const Storage *> targets;   ///< of the pointers in its values and exports
};

// These are for a launch. Each returns what is wrong, if anything, as in "its member 'next' is 0x5581, which ...".
// Those for buffers wait for the queue if there is something to check.

/// For values on the host. Adds the buffer of each pointer to `targets`.
std::string check_pointers(PooledQueue &queue, const SharedLayout &layout, const void *value, std::size_t bytes,
                           std::vector<const Storage *> &targets);
std::string check_pointers(Storage &storage, const SharedLayout &layout, std::size_t offset, std::size_t bytes);
/// The buffers that checked pointers lead to.
std::string check_reached_buffers(PooledQueue &queue, const LaunchRoots &roots);

} // namespace oclkit::core
