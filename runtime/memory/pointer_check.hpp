// Catches the host's pointers on their way to a device. Only a kernel's manifest tells where a struct has pointers. So
// a buffer notes what the host has written until a launch first reaches it, and from then on each write is checked.
#pragma once

#include "memory/pointer_layout.hpp"

#include <oclkit/element.hpp>

#include <map>
#include <unordered_set>

namespace oclkit::core {

class PooledQueue;
class Storage;

using SharedLayout = std::shared_ptr<const PointerLayout>;

/// What is known of the pointers in one buffer. Its queue's AddressTable guards it.
struct StoredPointers {
  Element element{Element::floating, 1};
  SharedLayout layout;                             ///< of an element; null until a launch tells
  std::map<std::size_t, std::size_t> unchecked;    ///< the ends of ranges of bytes that the host wrote, by their starts
  std::unordered_set<std::uintptr_t> from_kernels; ///< other pointers than into buffers, found when it was mapped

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

// These are for a launch, which holds the AddressTable. Each returns what is wrong, if anything, as in "its member
// 'next' is 0x5581, which ...". Those for buffers wait for the queue if there is something to check.

/// For values on the host. Adds the buffer of each pointer to `targets`, if that is given.
std::string check_pointers(PooledQueue &queue, const SharedLayout &layout, const void *value, std::size_t bytes,
                           std::vector<const Storage *> *targets = nullptr);
std::string check_pointers(Storage &storage, const SharedLayout &layout, std::size_t offset, std::size_t bytes);
/// The buffers that checked pointers lead to.
std::string check_reached_buffers(PooledQueue &queue);

} // namespace oclkit::core
