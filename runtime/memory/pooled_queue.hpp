// A queue with the memory that has been freed on it. Each buffer belongs to one.
#pragma once

#include "memory/address_table.hpp"
#include "queues/backlog.hpp"

#include <list>

namespace oclkit::core {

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

class PooledQueue {
public:
  explicit PooledQueue(std::unique_ptr<Queue> queue)
      : handle_(queue->get()), device_(queue->device()), queue_(std::move(queue)) {}

  cl_command_queue queue() const { return handle_; }
  const std::shared_ptr<Context> &shared_context() const { return queue_->context(); }
  const Context &context() const { return *shared_context(); }
  const DeviceInfo &device() const { return device_; }
  MemoryPool &pool() { return pool_; }
  AddressTable &addresses() { return addresses_; }
  Backlog &backlog() const { return queue_->backlog(); }

  /// Has finished with `host` when it returns.
  void write(cl_mem buffer, std::size_t offset, std::size_t bytes, const void *host) const;

private:
  cl_command_queue handle_;
  const DeviceInfo &device_;
  std::unique_ptr<Queue> queue_;
  MemoryPool pool_;
  AddressTable addresses_{*this};
};

} // namespace oclkit::core
