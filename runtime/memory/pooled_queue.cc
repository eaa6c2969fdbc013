#include "memory/pooled_queue.hpp"

#include "memory/staging.hpp"
#include "memory/transfer.hpp"

#include <algorithm>

namespace oclkit::core {

Memory::Memory(Handle<cl_mem> memory) : handle(std::move(memory)) {
  static std::atomic<std::uint64_t> last{0};
  serial = ++last;
}

Memory MemoryPool::take(std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(free_.begin(), free_.end(), [&](const auto &entry) { return entry.second == bytes; });
  if (found == free_.end()) return {};
  Memory memory = std::move(found->first);
  free_.erase(found);
  bytes_ -= bytes;
  return memory;
}

std::size_t MemoryPool::give(Memory memory, std::size_t bytes, const DeviceInfo &device) {
  constexpr std::size_t most_entries = 32;
  const std::size_t most_bytes = std::min<std::size_t>(std::size_t{256} << 20, device.memory / 32);
  if (bytes > most_bytes) return bytes;
  const std::lock_guard lock(mutex_);
  free_.emplace_front(std::move(memory), bytes);
  const std::size_t before = bytes_ += bytes;
  for (; bytes_ > most_bytes || free_.size() > most_entries; free_.pop_back()) bytes_ -= free_.back().second;
  return before - bytes_;
}

void MemoryPool::clear() {
  const std::lock_guard lock(mutex_);
  free_.clear();
  bytes_ = 0;
}

void PooledQueue::write(cl_mem buffer, std::size_t offset, std::size_t bytes, const void *host) const {
  if (backlog().may_be_held() && bytes < Staging::threshold)
    write_buffer_copy(queue(), buffer, offset, bytes, host);
  else
    write_buffer(queue(), buffer, true, offset, bytes, host);
}

} // namespace oclkit::core
