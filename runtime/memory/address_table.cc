#include "memory/address_table.hpp"

#include "format/abi.h"
#include "memory/storage.hpp"
#include "memory/transfer.hpp"
#include "queues/in_use.hpp"
#include "queues/wait.hpp"

namespace oclkit::core {

FixedMemory AddressTable::allocate(std::size_t bytes) {
  queue_.backlog().close_batch();
  return slabs_.allocate(queue_.context(), bytes);
}

void AddressTable::add(const char *address, const char *allocation, Storage &storage) {
  ++allocations_[allocation];
  const auto begin = reinterpret_cast<std::uintptr_t>(address);
  const auto added = entries_.emplace(begin, Entry{begin + storage.size(), &storage, allocation}),
             next = std::next(added);
  has_overlaps_ |= (added != entries_.begin() && std::prev(added)->second.end > begin) ||
                   (next != entries_.end() && next->first < added->second.end);
  ++generation_;
}

void AddressTable::remove(const char *address, Storage &storage) {
  auto entry = entries_.lower_bound(reinterpret_cast<std::uintptr_t>(address));
  while (entry->second.storage != &storage) ++entry;
  if (--allocations_[entry->second.allocation] == 0) allocations_.erase(entry->second.allocation);
  entries_.erase(entry);
  unchecked.erase(&storage);
  has_overlaps_ &= !entries_.empty();
  ++generation_;
}

Storage *AddressTable::find(std::uintptr_t address) const {
  for (auto entry = entries_.upper_bound(address); entry != entries_.begin();) {
    if (address <= (--entry)->second.end) return entry->second.storage;
    if (!has_overlaps_) break;
  }
  return nullptr;
}

std::pair<std::uintptr_t, std::uintptr_t> AddressTable::span_at(std::uintptr_t address) const {
  std::pair span(address, address);
  for (auto entry = entries_.upper_bound(address); entry != entries_.begin();)
    if (address <= (--entry)->second.end)
      span = {entry->first, std::max(span.second, entry->second.end)};
    else if (!has_overlaps_)
      break;
  return span;
}

char *AddressTable::reserve_placeholder(std::size_t bytes) {
  constexpr std::size_t page = 4096;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): nothing is ever read through it
  return reinterpret_cast<char *>(std::exchange(next_placeholder_, next_placeholder_ + (bytes / page + 1) * page));
}

void AddressTable::declare_to(cl_kernel kernel) {
  if (has_fixed_buffers(queue_.device()) || !can_fix_addresses(queue_.device())) return;
  // The copy is always listed, since a driver may refuse an empty list, and an old one may name freed memory.
  if (!copy_.address) copy_on_device();
  std::vector<const void *> addresses;
  if (!allocations_.count(copy_.allocation)) addresses.push_back(copy_.allocation);
  for (const auto &[allocation, count] : allocations_) addresses.push_back(allocation);
  declare_addresses(queue_.device(), kernel, addresses);
}

const void *AddressTable::copy_on_device() {
  if (copied_generation_ == generation_ || !can_fix_addresses(queue_.device())) return copy_.address;
  // The first range holds their number, as oclkit_address_table has it.
  std::vector<oclkit_address_range> ranges(1);
  for (const auto &[begin, entry] : entries_)
    if (ranges.size() > 1 && begin < ranges.back().end)
      ranges.back().end = std::max<std::uint64_t>(ranges.back().end, entry.end);
    else
      ranges.push_back({begin, entry.end});
  ranges[0].begin = ranges.size() - 1;
  const std::size_t bytes = ranges.size() * sizeof ranges[0];
  if (bytes > copy_bytes_) {
    release_after_queued(queue_.queue(), std::exchange(copy_, allocate(2 * bytes)));
    copy_bytes_ = 2 * bytes;
    ++generation_;
  }
  write_buffer_copy(queue_.queue(), copy_.handle.get(), 0, bytes, ranges.data());
  copied_generation_ = generation_;
  return copy_.address;
}

void release_after_queued(cl_command_queue queue, FixedMemory memory) noexcept {
  if (!memory.handle || !driver_usable()) return;
  std::shared_ptr<FixedMemory> kept;
  try {
    kept = std::make_shared<FixedMemory>(std::move(memory));
    Handle<cl_event> marker;
    enqueue_nothing(queue, {0, nullptr, marker.out()});
    keep_until_ended(marker.get(), kept);
  } catch (const std::exception &) {
    close_batch(queue);
    clFinish(queue);
  }
}

} // namespace oclkit::core
